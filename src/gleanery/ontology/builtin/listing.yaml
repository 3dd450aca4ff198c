# Each entry of a page's main list: search results, classified ads, a catalogue.
classes:
  Item:
    from: list
    properties:
      title: {type: title, same_as: "schema:name"}
      url: {type: url, same_as: "schema:url"}
      text: longtext
      price: {type: money, same_as: "schema:price"}
      date: date
      image: {type: image, same_as: "schema:image"}
