version: 1
ontology: bikes.yaml
every: 6h
webhook: https://hooks.example/bikes
sources:
  - start: [https://shop.example/bikes/]
    depth: 2
    delay: 0.5
    include: /bikes/
    exclude: sort=
    exclude_words: [cart]
    max_url_length: 300
    content: "//main"
    encoding: utf-8
    render: true
    pseudonymise: true
    headers: {Accept-Language: ru}
    proxy: http://proxy.example:3128
