classes:
  Lighthouse:
    properties: {name: title, built: integer, tower: {unit: m}}
