<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="8" tileheight="8" tilecount="2" columns="2">
 <image source="tiles.png" width="16" height="8"/>
 <tile id="0" type="grass"/>
 <tile id="1" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>
