# Names of coordinate systems that PROJ does not know, in lower case. The urn: form makes the
# axis order that of the EPSG register; the short form means easting or longitude first.
crs:84: EPSG:4326
crs84: EPSG:4326
wgs84: EPSG:4326
wgs 84: EPSG:4326
crs:83: EPSG:4269
crs:27: EPSG:4267
osgb:bng: EPSG:27700
osgeo:41001: EPSG:3857
epsg:900913: EPSG:3857
epsg:102100: EPSG:3857
epsg:102113: EPSG:3857

# The German surveying authorities' names, from GeoInfoDok.
urn:adv:crs:etrs89_utm31: EPSG:25831
urn:adv:crs:etrs89_utm32: EPSG:25832
urn:adv:crs:etrs89_utm33: EPSG:25833
urn:adv:crs:etrs89_lat-lon: urn:ogc:def:crs:EPSG::4258
urn:adv:crs:etrs89_lat-lon-h: urn:ogc:def:crs:EPSG::4258
urn:adv:crs:wgs84_lat-lon: urn:ogc:def:crs:EPSG::4326
urn:adv:crs:de_dhdn_3gk2: EPSG:31466
urn:adv:crs:de_dhdn_3gk3: EPSG:31467
urn:adv:crs:de_dhdn_3gk4: EPSG:31468
urn:adv:crs:de_dhdn_3gk5: EPSG:31469

# Japan's national data sets.
fguuid:jgd2000.bl: urn:ogc:def:crs:EPSG::4612
fguuid:jgd2011.bl: urn:ogc:def:crs:EPSG::6668
jgd2000 / (b, l): urn:ogc:def:crs:EPSG::4612
jgd2011 / (b, l): urn:ogc:def:crs:EPSG::6668
