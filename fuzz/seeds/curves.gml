<?xml version="1.0" encoding="UTF-8"?>
<a:Things xmlns:gml="http://www.opengis.net/gml/3.2" xmlns:a="urn:app" xmlns:xlink="http://www.w3.org/1999/xlink">
<gml:boundedBy><gml:Envelope srsName="EPSG:4258"/></gml:boundedBy>
<a:member><a:Lake gml:id="l0"><a:name lang="en">L</a:name><a:at>
<gml:Curve><gml:segments><gml:Arc><gml:posList count="3">0 0 1 1 2 0</gml:posList></gml:Arc><gml:Circle><gml:posList>0 0 1 1 2 0</gml:posList></gml:Circle></gml:segments></gml:Curve>
</a:at></a:Lake></a:member>
<a:member><a:Lake gml:id="l1"><a:name lang="en">L</a:name><a:at>
<gml:OrientableCurve orientation="-"><gml:baseCurve><gml:ArcByCenterPoint><gml:pos>1 2</gml:pos><gml:radius uom="km">5</gml:radius><gml:startAngle>0</gml:startAngle><gml:endAngle>90</gml:endAngle></gml:ArcByCenterPoint></gml:baseCurve></gml:OrientableCurve>
</a:at></a:Lake></a:member>
</a:Things>
