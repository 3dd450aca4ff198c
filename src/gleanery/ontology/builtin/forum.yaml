# Every post of a forum's threads, with its author, date, quotes and place in the thread.
version: 1
classes:
  Post:
    from: forum
    same_as: schema:DiscussionForumPosting
    properties:
      thread: {type: text, same_as: "schema:isPartOf"}
      title: {type: title, same_as: "schema:headline"}
      position: {type: integer, min: 1, same_as: "schema:position"}
      is_topic: boolean
      author:
        labels: [by, posted by, username, poster, user, nickname, автор, نویسنده]
        same_as: schema:author
      author_rank:
        labels: [rank, user title, member title, group, role, звание, статус, группа, گروه]
        regex: '^[^:]+$'  # where a member has no rank, `Joined: ...` moves up to its place
      author_posts:
        type: integer
        min: 0
        labels: [posts, post count, messages, сообщений, ارسال ها, نوشته ها]
        regex:
          - '(?i)(?<!\w)(?:posts|post count|messages|beiträge|messaggi|mensajes|mensagens|berichten|posty|postów|příspěvky|hozzászólások|mesajlar|inlägg|viestit|сообщени[йя]|публикаци[йи]|повідомлень|(?:ارسال|نوشته|پست)(?:[ ‌]?ها)?)\s?:?\s*(\d{1,3}(?:[,.٬\s]\d{3})+(?!\d)|\d+(?:(?:[.,]\d+)?k\b)?)'
          - '(?i)(\d{1,3}(?:[,.٬\s]\d{3})+|\d+(?:(?:[.,]\d+)?k\b)?)\s(?:posts?|messages?|beiträge|messaggi|mensajes|сообщени[йяе]|публикаци[йия]|ارسال|پست|نوشته)(?!\w| شده)'
          - '^(\d[\d,.٬\s]*k?)$'
      date:
        type: date
        labels: [posted, published, created, written, добавлено, отправлено]
        same_as: schema:datePublished
      body: {type: longtext, labels: [message, content, post text], same_as: "schema:text"}
      quotes: {type: Quote, many: true}
      link: {type: url, labels: [permalink], same_as: "schema:url"}
      engine: text
  Quote:
    abstract: true
    properties:
      author: text
      text: longtext
