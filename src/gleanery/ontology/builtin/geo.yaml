# Every feature of a geodata file, with all its attributes and its geometry in WGS84.
version: 1
classes:
  Feature:
    from: geodata
    properties:
      name: {type: title, same_as: "schema:name"}
      layer: text
      id: text
      geometry: geometry
      attributes: text
