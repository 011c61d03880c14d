<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="8" tileheight="8" tilecount="4" columns="4">
 <image source="tiles.png" width="32" height="8"/>
 <tile id="1">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="collides" type="bool" value="false"/>
   <property name="cost" type="float" value="2.5"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="cost" type="float" value="0.5"/>
   <property name="sound" value="gravel"/>
  </properties>
 </tile>
</tileset>
