<?xml version="1.0" encoding="UTF-8"?>
<a:Things xmlns:gml="http://www.opengis.net/gml/3.2" xmlns:a="urn:app" xmlns:xlink="http://www.w3.org/1999/xlink">
<gml:boundedBy><gml:Envelope srsName="EPSG:25832"/></gml:boundedBy>
<a:member><a:Lake gml:id="l0"><a:name lang="en">L</a:name><a:lod1Solid>
<gml:Solid><gml:exterior><gml:Shell><gml:surfaceMember><gml:Polygon><gml:exterior><gml:LinearRing><gml:posList srsDimension="3">0 0 1 2 0 1 2 2 1 0 0 1</gml:posList></gml:LinearRing></gml:exterior><gml:interior><gml:LinearRing><gml:posList srsDimension="3">0 0 1 2 0 1 2 2 1 0 0 1</gml:posList></gml:LinearRing></gml:interior></gml:Polygon></gml:surfaceMember></gml:Shell></gml:exterior></gml:Solid>
</a:lod1Solid></a:Lake></a:member>
<a:member><a:Lake gml:id="l1"><a:name lang="en">L</a:name><a:lod1Solid>
<a:stringAttribute name="use"><a:value>barn</a:value></a:stringAttribute>
</a:lod1Solid></a:Lake></a:member>
</a:Things>
