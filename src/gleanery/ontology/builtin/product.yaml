# The product that a shop's page is about.
classes:
  Product:
    same_as: schema:Product
    key: [[gtin], [brand, name]]
    properties:
      name: {type: title, same_as: "schema:name"}
      price:
        type: money
        labels: [our price, sale price, your price, now]
        same_as: schema:price
      regular_price:
        type: money
        labels: [list price, old price, original price, was, rrp, msrp, старая цена, قیمت قبلی]
      sku:
        labels: [item number, product code, article number, product id, item id, reference, id,
                 артикул, код товара, کد کالا, کد محصول]
        examples: ["4821937", "5120", "K7Q2X94B1M", "AB-1234"]
        max_words: 4
        same_as: schema:sku
      gtin:
        type: gtin
        labels: [ean, upc, isbn, barcode, gtin13, gtin12, gtin14, gtin8, штрихкод, بارکد, شابک]
        same_as: schema:gtin
      brand:
        type: organization
        labels: [manufacturer, бренд, производитель, برند]
        same_as: schema:brand
      availability:
        labels: [stock, наличие, موجودی]
        same_as: schema:availability
        vocabulary: &availability
          InStock: [in stock, available, available now, available online, ready to ship, в наличии, есть в наличии,
                    на складе, много, достаточно, موجود, موجود در انبار, در انبار, auf lager, lieferbar, en stock, disponible,
                    disponibile, em estoque, op voorraad, dostępny, skladem]
          OutOfStock: [out of stock, not in stock, unavailable, not available, нет в наличии,
                       нет на складе, ناموجود, موجود نیست, nicht auf lager, nicht verfügbar,
                       rupture de stock, indisponible, no disponible, non disponibile, niedostępny]
          SoldOut: [sold out, распродано, اتمام موجودی, ausverkauft, épuisé, agotado, esaurito]
          PreOrder: [pre-order, предзаказ, پیش‌خرید]
          BackOrder: [back order, backordered, под заказ]
          LimitedAvailability: [limited availability, low stock, limited stock, few left, only 1 left,
                                only 2 left, only 3 left, last one, мало, موجودی محدود]
          Discontinued: [снят с производства, توقف تولید]
      image: {type: image, same_as: "schema:image"}
      variants:
        type: Variant
        many: true
        labels: [variations, варианты, модификации, تنوع]
        same_as: schema:hasVariant
  # One size, colour or pack of a product, where the page gives each its own price.
  Variant:
    abstract: true
    key: [[gtin], [sku], [name]]
    properties:
      name: {labels: [title, option, size, colour, размер, цвет, سایز, رنگ], same_as: "schema:name"}
      price: {type: money, required: true, same_as: "schema:price"}
      sku: {labels: [product code, артикул, کد کالا], max_words: 4, same_as: "schema:sku"}
      gtin: {type: gtin, labels: [ean, upc, barcode, gtin13, gtin12], same_as: "schema:gtin"}
      availability:
        labels: [stock, наличие, موجودی]
        same_as: schema:availability
        vocabulary: *availability
