# What forums have in common, whatever their engine. Each key holds alternatives of one regular
# expression, which ignores case.

# Addresses. These are searched for in the path and the query.
thread:
  - '(?:viewtopic|showthread|viewthread|showtopic|printthread|topic|thread|forum_posts|read)\.(?:php|aspx?|cgi)'
  - '[?&;](?:topic|showtopic|t|tid|topic_?id|thread_?id|thread)=\d'
  - '[/?](?:threads?|topics?|discussion|t|d|thema|sujet|tema)/(?!page\b|p\d+$|forums?\b|boards?\b|categor|index\.)(?:[^/?]+/)?[^/?]*\d'
  - '/(?:thread|topic)/[^/?]+/?(?:$|\?|page/)'
  - '[/?](?:view|show)?(?:thread|topic)[-_]?\d'
  - '-t\d+(?:-\d+)?\.html|/topic,\d|/td-p/\d|^/t\d+(?:p\d+)?-|/forum/\d+-[1-9]\d*-\d+$|/(?-i:Thread)-[^/]+$'
board:
  - '(?:viewforum|forumdisplay|showforum|forum_topics)\.(?:php|aspx?|cgi)'
  - '[?&;](?:board|showforum)=\d(?!.*(?:topic|thread|num))'
  - '/(?:forum|board)[-_,]\d+(?:-page-\d+|[-.]\d+)?\.html|[?&]mod=forumdisplay|/list\.php\?\d|/(?-i:Forum)-[^/]+$'
  - '[/?]forums/[^/]+\.\d+/(?:page-\d+)?$'
  - '/c/(?:[^/?]+/){1,2}\d+/?(?:\?page=\d+)?$|/category/\d+/[^/]+$'
profile:
  - '[/?](?:members?|users?|profiles?|u|people|mitglieder|membres?|benutzer|author|perfil|usuario)/[^/?]'
  - '(?:member|memberlist|profile|user|userinfo|showprofile|profil|member_profile)\.(?:php|aspx?|cgi)'
  - '[?&;](?:action|mode|do|act)=(?:view|show)?profile'
  - '^(?!.*(?:search|private|privmsg|reputation)\.php).*[?&;](?:showuser|uid|user_?id|member_?id)='
  - '/(?:user|member|profile?|space-uid)[-_]\w+\.html|/@\w|/(?-i:User)-[^/]+$'
# Pages that are neither, but belong to a forum.
forum: ['forum|communit|discuss|questions?\b|/board']
# A link to one post, which shows a page of its thread again.
post:
  - '[?&;](?:pid|post|post_?id|msg|comment)=\d|(?<![?&]id=\d+)[?&;]p=\d|\.msg\d|[/?](?:posts?|comment)[-/]\d+/?(?:$|#)'
  - '/t/[^/]+/\d+/\d+$|/(?:topic/\d+/[^/]+|d/\d[^/]*)/\d+$|-post-?\d+\.html|do=findComment'
  - '/forums/reply/\d|/read\.php\?\d+,(\d+),(?!\1\b)\d|/forum/\d+-\d+-\d+-16-\d'
# Forms, other views of the same posts, and lists that are no boards.
action:
  - '(?:posting|newreply|newthread|editpost|sendmessage|sendthread|private|privmsg|printthread|showpost|report|reputation|ratethread|search|login|register|ucp|mcp|usercp|faq|calendar|misc|online|viewonline|cron|feed|external|syndication|subscription|attachment|file|post|memberlist|showgroups|stats)\.(?:php|aspx?)'
  - '[?&;](?:action|act|do|mode|view|goto)=(?!(?:display|forum|messageindex|topic|thread|viewtopic|viewforum|showtopic|board|idx|sf|st)\b)'
  - '[?&;](?:sort|sortby|sort_by|sort_key|order|orderby|direction|sk|sd|st(?==0&sk)|daysprune|prefix_id|prev_next|print|printable|wap2?|imode|highlight|hilit|styleid|langid|filter|authorid|ordertype)(?:[=;&]|$)'
  - '[/?](?:reply|add-reply|quote|create|create-thread|post-thread|edit|delete|print|report|reactions|bookmark|watch|unread|latest|who-replied|login|signin|register|signup|search|members|rss)/?(?:$|[?&])'
  - '[/?](?:goto|whats-new|find-new|feeds|attachments?|tracking/mark|moderation/queue|tags?)/'
  - '\.(?:rss|atom|json)$|\.new(?:;|$)|-(?:lastpost|newpost|nextoldest|nextnewest|print)\.html'
# The part of an address that counts pages from 1, or posts from 0.
page:
  - '[?&;,](?:page|pg|pagenum|pageno|page_no|whichpage|seite)=(\d+)'
  - '(?<![?&;])/(?:page[-/]?|p)(\d+)(?=/?$|/?[?&])'
  - '(?<=[?&]id=\d+)&p=(\d+)'
  - '-page-?(\d+)(?=\.html)'
  - '/page-?(\d+)\.html?$'
# The same, where the first page has a 1 for each number and not nothing.
page_always:
  - '(?<=/thread-\d{1,12}-)(\d+)-\d+(?=\.html)'
  - '(?<=/forum/\d{1,6}-\d{1,12}-)(\d+)$'
offset:
  - '[?&;](?:start|st|offset)=(\d+)'
  - '(?<=topic[=,]\d{1,12})\.(\d+)'
  - '(?<=/)page__st__(\d+)'
  - '(?<=/t\d{1,12})p(\d+)(?=-)'
# Parameters that name a thread. Where an address has one, its others only change the view.
identity: ['(?:t|tid|topic|showtopic|topic_?id|thread_?id)=\d+']
# But these say which part of the program shows threads, and the address is dead without them.
routing:
  - '(?:mod|module|app|option|controller|name|file|page)=[a-z_]+'
  - '(?:action|act|do|mode|view)=(?:topic|thread|viewtopic|viewthread|showtopic|st)'
# And these only how a thread is shown. Engines print the first two even with no session to name.
display: ['(?:s|sid|hilit|highlight|postdays|postorder)=.*']

# Texts.
page_of:
  - '\b(?:page|seite|página|pagina|strona|sayfa|oldal|страница|стр\.|сторінка|صفحه):? (\d+)\b'
# What stands before or after the name in the heading of a quote.
quoting:
  - '^(?:quote from|quote by|originally posted by|zitat von|envoyé par|citation de|cita de|iniciado por|originariamente inviato da|idézetet írta|сообщение от|цитата(?= ?:)|نوشته اصلی توسط|نقل قول از|نقل قول(?= ?:)):? (.+?)(?: (?:on|am|le|en|от|در|-) .*\d.*|:)?$'
  - '^(?:quote|цитата|zitat|نقل قول) ?\((.+?)(?: ?@.*)?\)'
  - '^(?:quote|цитата|نقل قول) (.+?) \(\W*\)$'
  - '^(.+?), on .*\d.*, said:?$'
  - '^(?:(?!\().*\d.*|just now|только что)[,،] ([^,،]+?) (?:said|wrote|сказал\S*|(?:на)?писал\S*|گفته(?: است)?) ?:$'
  - '^(?:\(.*?\d.*?\) ?)?@?(.+?)(?: \([^()]*\d:\d[^()]*\))? (?:wrote|said|says|schrieb|hat geschrieben|a écrit|a dit|escribió|dijo|ha scritto|escreveu|schreef|napisał\S*|pisze|писал\S*|сказал\S*|написал\S*|نوشته(?: است)?|گفت(?:ه است)?)\b'
  - '^(?!(?:quote|code|zitat|citation|cita|цитата|نقل قول) ?:)(\S+):$'
quote_word: ['^(?:quote|zitat|citation|cita|citazione|цитата|نقل قول) ?:?$']
# In a post's own words `The manual says:` is as likely as a name, so only these introduce a quote.
introducing: ['(?:wrote|schrieb|a écrit|escribió|писал\S*|نوشته است) ?:$']
# A heading that runs on into the quoted words.
quoting_inline: ['^(\S+(?: \S+){0,2}) (?:wrote|said|schrieb|a écrit|escribió|(?:на)?писал\S*|пишет|نوشته(?: است)?) ?: (?=\S)']
# The line that an engine adds to a post that was edited.
edit_note:
  - '^\W{0,3}(?:last edit(?:ed)?(?: by|:| on| at)|edited(?: \d+ times?| by|(?= \w+ \d+.* by ))|this (?:post|reply|topic|message) (?:was|has been) (?:last )?(?:edited|modified))'
  - '^\W{0,3}(?:zuletzt (?:bearbeitet|geändert)|geändert von|dernière (?:modification|édition)|última edición|editado por|ultima modifica)'
  - '^\W{0,3}(?:последний раз редактировалось|последнее редактирование|сообщение отредактировал|отредактировано|изменено(?= .*пользователем)|آخرین ویرایش|ویرایش (?:شده )?توسط)'
subject_prefix: ['^(?:re|aw|odp|ответ|پاسخ) ?: *']
joining:
  - '^(?:joined|join date|registered(?: on)?|member since|registriert(?: seit)?|dabei seit|inscription|inscrit le|регистрация|зарегистрирован\S*|на форуме с|تاریخ عضویت)\b ?:?'
# Words near a date that is not the post's own.
other_date:
  - 'join|regist|since|member|edit|modif|updat|last.?(?:seen|visit|activ|online|reply|post)|birth'
  - 'letzte|dernier|последн|seit|dabei|angemeldet|bearbeitet|geändert|inscri|iscritt|регистр|с нами|на форуме|редакт|измен|عضویت|ویرایش'
# A line that the engine prints beside a post: about its writer, or how it was received.
side_note:
  - '^\d+ (?:likes?|thanks|votes?|shares?|лайк\w*)\b.{0,20}$'
  - '^(?:posts|joined|join date|registered|reputation|group|сообщений|регистрация|зарегистрирован|репутация|группа|تاریخ عضویت|(?:ارسال|نوشته|پست)[ ‌]?ها) ?:.{0,30}$'
rank:
  - '\b(?:member|moderator|mod|admin\w*|newbie|novice|guest|veteran|regular|expert|guru|contributor|staff|banned|senior|junior|registered|participant|volunteer|poster|user)\b'
  - 'mitglied|benutzer|membre|modérateur|miembro|utente|участник|новичок|модератор|администратор|пользователь|гость|ветеран|старожил|کاربر|عضو(?!یت)|مدیر|تازه ?وارد|مهمان'
last_post: ['^(?:last (?:post|reply|message)|letzter beitrag|dernier message|último mensaje|ultimo messaggio|последнее сообщение|آخرین ارسال)$']
replies: ['repl|answer|comment|posts|antwort|réponse|respuesta|rispost|ответ|сообщ|پاسخ']
views: ['view|\bhits\b|\breads\b|aufrufe|zugriffe|\bvues?\b|vistas|visite|просмотр|بازدید|مشاهده|نمایش']
button: ['^(?:share|report|like|permalink|search|поделиться|пожаловаться|нравится|поиск|اشتراک.?گذاری|گزارش|پسندیدن|جستجو)$']
counting_replies: ['^\d+ (?:repl|answer|antwort|réponse|respuesta|rispost|ответ|پاسخ)']
replying: ['^(?:post |add |leave )?(?:a )?(?:reply|quote|antworten|zitieren|répondre|responder|rispondi|ответить|цитировать|پاسخ|ارسال پاسخ)\b']

# Classes and ids.
named_author: ['author|user|poster|member|nick|profile|byline|avatar|pseudo|autor|(?<![\w-])name(?![\w-])']
named_rank: ['rank|(?:user|member|author|custom)[-_]*(?:title|group|level|status|type)|role|group']
named_body: ['body|content|text|message|msg|entry|comment|post|reply']
named_quote: ['(?<!select|selectto|multi|no-?)quote(?!able)']
named_signature: ['signat|(?<![a-z])k?sig(?![a-z])|^sign$']
named_trimming: ['edit|footer|action|button|control|tool|options|share|like|reaction|thank|meta(?!l)|attach|header']
