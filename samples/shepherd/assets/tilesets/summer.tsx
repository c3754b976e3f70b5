<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="summer" tilewidth="64" tileheight="64" tilecount="272" columns="16">
 <image source="../images/summer.png" width="1024" height="1088" />
</tileset>
