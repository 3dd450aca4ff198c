lemmas: {ebike: [ebikes]}
words:
  fault: [crack, 'loose | bent']
classes:
  Bike:
    key: [name]
    properties:
      name: title
      gears: integer
      price: {type: money, labels: [our price, цена, قیمت], required: true}
      weight: {type: quantity, unit: kg, min: 3, max: 40}
      brand: {vocabulary: {Norda: [Норда], BlueOak: [Blue-Oak]}}
      colours: {many: true, examples: [red, matt black]}
      wheel: {type: Wheel, pattern: "{diameter} (x|×) {width}"}
  Wheel:
    abstract: true
    properties: {diameter: number, width: number}
  Recall:
    from: prose
    properties: {maker: organization, units: integer}
    rules: ["{maker} ... (recall|withdraw) {units} (bike|bicycle)"]
  Tandem:
    extends: Bike
    properties:
      name: {required: true, labels: [model]}
      price: {required: false}
      brand: {many: true, disjoint: [name]}
      units: {regex: ['(\d+) left', 'x\d'], many: 3, required: 2}
      made: {type: date, min: 1990, same_as: "schema:productionDate"}
