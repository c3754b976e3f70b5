<tileset version="1.8" name="stage" tilewidth="8" tileheight="8" tilecount="9" columns="3" margin="1" spacing="1" objectalignment="center">
 <tileoffset x="1" y="2"/>
 <image source="stage.png" width="32" height="32" trans="ff00ff"/>
 <tile id="0" type="Mud">
  <properties><property name="Cost" type="float" value="3"/></properties>
  <animation><frame tileid="0" duration="20"/><frame tileid="3" duration="10"/></animation>
 </tile>
 <tile id="1">
  <objectgroup>
   <object id="1" x="0" y="0" width="8" height="8"/>
   <object id="2" x="1" y="1" rotation="30"><polygon points="0,0 6,0 3,2 3,6"/></object>
   <object id="3" x="2" y="2" width="4" height="3"><ellipse/></object>
  </objectgroup>
 </tile>
</tileset>
