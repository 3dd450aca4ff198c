<?xml version="1.0" encoding="UTF-8"?>
<a:FeatureCollection numberMatched="4" xmlns:gml="http://www.opengis.net/gml/3.2" xmlns:a="urn:app" xmlns:xlink="http://www.w3.org/1999/xlink">
<gml:boundedBy><gml:Envelope srsName="urn:ogc:def:crs:EPSG::4326"/></gml:boundedBy>
<a:member><a:Lake gml:id="l0"><a:name lang="en">L</a:name><a:at>
<gml:Point gml:id="p"><gml:pos>35.7 51.4</gml:pos></gml:Point>
</a:at></a:Lake></a:member>
<a:member><a:Lake gml:id="l1"><a:name lang="en">L</a:name><a:at>
<gml:MultiPoint><gml:pointMember xlink:href="#p"/></gml:MultiPoint>
</a:at></a:Lake></a:member>
<a:member><a:Lake gml:id="l2"><a:name lang="en">L</a:name><a:at>
<gml:LineString srsName="EPSG:32639"><gml:coordinates cs="," ts=" " decimal=".">1,2 3,4</gml:coordinates></gml:LineString>
</a:at></a:Lake></a:member>
<a:member><a:Lake gml:id="l3"><a:name lang="en">L</a:name><a:at>
<gml:Box><gml:coord><gml:X>1</gml:X><gml:Y>2</gml:Y></gml:coord><gml:coord><gml:X>3</gml:X><gml:Y>4</gml:Y></gml:coord></gml:Box>
</a:at></a:Lake></a:member>
</a:FeatureCollection>
