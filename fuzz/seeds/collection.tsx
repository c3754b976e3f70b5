<tileset name="parts" tilewidth="8" tileheight="8" tilecount="3" columns="0" tilerendersize="grid" fillmode="preserve-aspect-fit">
 <tile id="0" x="2" y="2" width="6" height="5"><image source="stage.png" width="32" height="32"/></tile>
 <tile id="1">
  <image source="stage.png" width="32" height="32"/>
  <objectgroup><object id="1" x="0" y="0"><polyline points="0,0 9,4 3,12"/></object></objectgroup>
 </tile>
 <tile id="2"><image source="stage.png"/></tile>
</tileset>
