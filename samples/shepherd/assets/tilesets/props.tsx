<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="400" tileheight="304" tilecount="16" columns="0">
 <grid orientation="orthogonal" width="1" height="1" />
 <tile id="0">
  <image width="275" height="275" source="../images/oak.png" />
  <objectgroup draworder="index">
   <object id="1" x="57.5" y="57.5" width="160" height="160">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <image width="242" height="242" source="../images/beech.png" />
  <objectgroup draworder="index">
   <object id="1" x="51" y="51" width="140" height="140">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <image width="231" height="231" source="../images/apple.png" />
  <objectgroup draworder="index">
   <object id="1" x="47.5" y="47.5" width="136" height="136">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <image width="275" height="275" source="../images/maple.png" />
  <objectgroup draworder="index">
   <object id="1" x="57.5" y="57.5" width="160" height="160">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <image width="242" height="242" source="../images/rowan.png" />
  <objectgroup draworder="index">
   <object id="1" x="51" y="51" width="140" height="140">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <image width="248" height="248" source="../images/fir.png" />
  <objectgroup draworder="index">
   <object id="1" x="58" y="58" width="132" height="132">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <image width="110" height="110" source="../images/bush.png" />
  <objectgroup draworder="index">
   <object id="1" x="21" y="21" width="68" height="68">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="7">
  <image width="110" height="110" source="../images/gorse.png" />
  <objectgroup draworder="index">
   <object id="1" x="21" y="21" width="68" height="68">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="8">
  <image width="136" height="136" source="../images/boulder.png" />
  <objectgroup draworder="index">
   <object id="1" x="26" y="26" width="84" height="84">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="9">
  <image width="136" height="136" source="../images/crag.png" />
  <objectgroup draworder="index">
   <object id="1" x="26" y="26" width="84" height="84">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="10">
  <image width="288" height="288" source="../images/den.png" />
 </tile>
 <tile id="11">
  <image width="400" height="304" source="../images/cottage.png" />
  <objectgroup draworder="index">
   <object id="1" x="36" y="36" width="328" height="232" />
  </objectgroup>
 </tile>
 <tile id="12">
  <image width="120" height="120" source="../images/hay.png" />
  <objectgroup draworder="index">
   <object id="1" x="20" y="20" width="80" height="80">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="13">
  <image width="144" height="72" source="../images/trough.png" />
 </tile>
 <tile id="14">
  <image width="56" height="56" source="../images/lantern.png" />
 </tile>
 <tile id="15">
  <image width="352" height="304" source="../images/bridge.png" />
 </tile>
</tileset>
