version: 1
classes:
  Bike:
    key: [name]
    properties:
      name: title
      price: money
      weight: {type: quantity, unit: kg}
      gears: {type: integer, labels: [speeds, скоростей, دنده]}
      showroom: {type: geometry, labels: [салон, نمایشگاه]}
