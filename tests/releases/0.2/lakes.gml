<?xml version="1.0" encoding="UTF-8"?>
<water:Waters xmlns:water="urn:example:water" xmlns:gml="http://www.opengis.net/gml/3.2">
  <water:member>
    <water:Lake gml:id="l1">
      <water:name>Chitgar Lake</water:name>
      <water:depth uom="m">10</water:depth>
      <water:place>
        <gml:Point srsName="urn:ogc:def:crs:EPSG::4326"><gml:pos>35.745 51.215</gml:pos></gml:Point>
      </water:place>
    </water:Lake>
  </water:member>
  <water:member>
    <water:Lake gml:id="l2">
      <water:name>دریاچه پارک شهر</water:name>
      <water:depth uom="ft">5</water:depth>
      <water:place>
        <gml:Point srsName="EPSG:32639"><gml:pos>537460 3948870</gml:pos></gml:Point>
      </water:place>
    </water:Lake>
  </water:member>
  <water:member>
    <water:Lake gml:id="l3">
      <water:name>Патриаршие пруды</water:name>
      <water:depth uom="m">2.5</water:depth>
      <water:place>
        <gml:Point srsName="EPSG:4326"><gml:pos>37.592 55.764</gml:pos></gml:Point>
      </water:place>
    </water:Lake>
  </water:member>
</water:Waters>
