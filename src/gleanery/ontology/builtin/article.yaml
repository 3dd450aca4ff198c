# The main text of a news or blog page, with its title, author, date and language.
version: 1
classes:
  Article:
    from: article
    same_as: schema:Article
    properties:
      title: {type: title, same_as: "schema:headline"}
      author: {type: person, same_as: "schema:author"}
      date: {type: date, same_as: "schema:datePublished"}
      language: {type: text, same_as: "schema:inLanguage"}
      body: {type: longtext, required: true, same_as: "schema:articleBody"}
