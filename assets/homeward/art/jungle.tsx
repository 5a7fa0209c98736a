<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="jungle" tilewidth="16" tileheight="16" tilecount="56" columns="8">
 <image source="tiles.png" width="128" height="112"/>
 <tile id="0" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="1" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="3" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="4" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="5" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="6" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="7" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="8" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="9" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="10" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="11" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="12" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="13" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="14" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="15" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="16" type="branch"><objectgroup><object id="1" x="0" y="0" width="16" height="7"/></objectgroup></tile>
 <tile id="17" type="branch"><objectgroup><object id="1" x="0" y="0" width="16" height="7"/></objectgroup></tile>
 <tile id="18" type="branch"><objectgroup><object id="1" x="0" y="0" width="16" height="7"/></objectgroup></tile>
 <tile id="19" type="thorns"/>
 <tile id="24" type="water"><animation><frame tileid="24" duration="180"/><frame tileid="25" duration="180"/><frame tileid="26" duration="180"/><frame tileid="27" duration="180"/></animation></tile>
 <tile id="28" type="fall"><animation><frame tileid="28" duration="80"/><frame tileid="29" duration="80"/><frame tileid="30" duration="80"/><frame tileid="31" duration="80"/></animation></tile>
 <tile id="32" type="water"><animation><frame tileid="32" duration="80"/><frame tileid="33" duration="80"/><frame tileid="34" duration="80"/><frame tileid="35" duration="80"/></animation></tile>
 <tile id="36" type="water"/>
</tileset>
