<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="meadow" tilewidth="32" tileheight="32" tilecount="32" columns="8">
 <image source="tiles.png" width="256" height="128"/>
 <tile id="0" type="ground"/>
 <tile id="1" type="ground"/>
 <tile id="2" type="ground"/>
 <tile id="3" type="ground"/>
 <tile id="4" type="ground"/>
 <tile id="5" type="ground"/>
 <tile id="6" type="ground">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="32">
    <polygon points="0,0 32,-32 32,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7" type="ground">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,32 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="8" type="ground"/>
 <tile id="9" type="ground"/>
 <tile id="10" type="plank">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="32" height="12"/>
  </objectgroup>
 </tile>
 <tile id="11" type="thorns">
  <objectgroup draworder="index" id="2">
   <object id="1" x="5" y="20" width="22" height="12"/>
  </objectgroup>
 </tile>
 <tile id="16">
  <animation>
   <frame tileid="16" duration="180"/>
   <frame tileid="17" duration="180"/>
   <frame tileid="18" duration="180"/>
   <frame tileid="19" duration="180"/>
  </animation>
 </tile>
 <tile id="20" type="coin">
  <animation>
   <frame tileid="20" duration="130"/>
   <frame tileid="21" duration="130"/>
   <frame tileid="22" duration="130"/>
   <frame tileid="23" duration="130"/>
  </animation>
 </tile>
 <tile id="21" type="coin"/>
 <tile id="22" type="coin"/>
 <tile id="23" type="coin"/>
</tileset>
