# What a made-up forum says in each language: the engine's words, and its members'.
en:
  title: Studded tyres for a winter commute
  site: Spokes
  board: Wheels and tyres
  names: [marta_k, Old Tom, zed, pixelfox, Quill-42, Ann Lee]
  guest_name: passerby
  ranks: [Senior Member, Moderator, Newbie, Member, Junior Member, Administrator]
  months: [January, February, March, April, May, June]
  weekdays: [Mon, Tue, Wed, Thu, Fri, Sat, Sun]
  long: "{month} {day}, {year}, {hour12:02}:{minute:02}:00 {half}"
  weekday: "{weekday} {month:.3} {day:02}, {year} {hour12}:{minute:02} {half}"
  numeric: "{number:02}-{day:02}-{year}, {hour12:02}:{minute:02} {half}"
  day: "{month:.3} {day}, {year}"
  today: "Today at {hour12:02}:{minute:02} {half}"
  age: "{days} days ago"
  words:
    {guest: Guest, posts: Posts, n_posts: posts, joined: Joined, posted: Posted, by: by, on_: "on", re: "Re:",
     wrote: wrote, said: said, quote: Quote, quote_from: "Quote from:", originally: Originally Posted by,
     reply: Reply, report: Report, edited: Last edited by, attached: Attachments, location: Location, town: Leeds,
     subject: Post subject, offline: Offline, top: Back to top, share: Share, like: Like, thanks: Thanks,
     reputation: Reputation, group: Group, date: Date, message: Message, from: From, asked: asked,
     answered: answered, votes: votes, replied: Replied by, latest: Latest topics, home: Home, search: Search,
     login: Log in, register: Register, members: Members, advert: Sponsored links, expand: Click to expand...,
     permalink: Permalink, threads: Threads, online: Who is online, replies: Replies, submitted: Submitted by}
  sentences:
    - I ride twelve miles to work, and the towpath is frozen from November on.
    - Has anyone tried studs on the front wheel only?
    - Mine lasted three winters before the first ones fell out.
    - Lower the pressure a little, or the outer rows never touch the ice.
    - They are loud on dry tarmac, but you get used to it within a week.
    - Check the clearance under your mudguards before you order anything.
    - The shop on the corner had a pair left when I went by.
    - I came off twice last year and would not go without them again.
    - Bed them in gently for the first thirty miles.
    - A second wheelset saves a lot of swapping when the weather turns.
    - Black ice under the railway bridge is the only part that worries me.
  short: [Thanks!, "+1", Same here]
  signatures: [Ride on!, "Two wheels good, four wheels bad. My bikes: a tourer, a folder and a rusty tandem."]
  other_topics: [Dynamo lights that last, Which chain oil in the wet, Panniers for a laptop, Creaking bottom bracket]
  advert: Spring sale on helmets and lights, with free delivery for all orders.
  rules: Be kind to each other, and search before you ask. Posts are the opinions of their writers.
ru:
  title: Шипованная резина для зимних поездок
  site: Спицы
  board: Колёса и покрышки
  names: [Иван77, Старый Том, zed, лисичка, Quill-42, Анна Ли]
  guest_name: прохожий
  ranks: [Старожил, Модератор, Новичок, Участник, Ветеран, Администратор]
  months: [января, февраля, марта, апреля, мая, июня]
  weekdays: [Пн, Вт, Ср, Чт, Пт, Сб, Вс]
  long: "{day:02} {month} {year}, {hour:02}:{minute:02}:00"
  weekday: "{weekday} {month:.3} {day:02}, {year} {hour12}:{minute:02} {half}"
  numeric: "{day:02}.{number:02}.{year}, {hour:02}:{minute:02}"
  day: "{day} {month:.3} {year}"
  today: "Сегодня в {hour:02}:{minute:02}"
  age: "{days} дн. назад"
  words:
    {guest: Гость, posts: Сообщений, n_posts: публикаций, joined: Регистрация, posted: Добавлено, by: от, on_: "", re: "Re:",
     wrote: писал(а), said: сказал(а), quote: Цитата, quote_from: "Цитата:", originally: Сообщение от,
     reply: Ответить, report: Пожаловаться, edited: Последний раз редактировалось, attached: Вложения, location: Откуда, town: Тверь,
     subject: Заголовок сообщения, offline: Не в сети, top: Вернуться к началу, share: Поделиться, like: Нравится, thanks: Спасибо,
     reputation: Репутация, group: Группа, date: Дата, message: Сообщение, from: От, asked: спросил,
     answered: ответил, votes: голосов, replied: Ответ от, latest: Последние темы, home: Главная, search: Поиск,
     login: Вход, register: Регистрация, members: Пользователи, advert: Реклама, expand: "Нажмите, чтобы раскрыть...",
     permalink: Постоянная ссылка, threads: Темы, online: Кто сейчас на форуме, replies: Ответы, submitted: Опубликовано}
  sentences:
    - До работы мне ехать двадцать километров, и с ноября вся набережная во льду.
    - Кто-нибудь ставил шипы только на переднее колесо?
    - Мои прожили три зимы, потом шипы начали выпадать.
    - Приспустите давление, иначе боковые ряды не достают до льда.
    - На сухом асфальте они шумят, но за неделю привыкаешь.
    - Перед покупкой проверьте зазор под крыльями.
    - В магазине на углу оставалась одна пара.
    - В прошлом году я дважды упал и больше без них не поеду.
    - Первые полсотни километров обкатывайте их спокойно.
    - Второй комплект колёс сильно экономит время в оттепель.
    - Боюсь только наледи под железнодорожным мостом.
  short: [Спасибо!, "+1", У меня так же]
  signatures: [Крути педали!, "Два колеса лучше четырёх. В гараже туринг, складной и ржавый тандем."]
  other_topics: [Надёжная динамо-втулка с фарой, Чем смазывать цепь в дождь, Сумка для ноутбука на багажник, Скрипит каретка после мойки]
  advert: Весенняя распродажа шлемов и фонарей, доставка бесплатно.
  rules: Будьте вежливы и пользуйтесь поиском. За содержание сообщений отвечают их авторы.
fa:
  title: لاستیک یخ‌شکن برای دوچرخه در زمستان
  site: رکاب
  board: چرخ و لاستیک
  names: [نگار, علی رضایی, zed, mahsa_68, Quill-42, بهرام]
  guest_name: رهگذر
  ranks: [کاربر فعال, مدیر انجمن, تازه وارد, عضو, کاربر حرفه ای, مدیر کل]
  months: [فروردین, اردیبهشت, خرداد, تیر, مرداد, شهریور]
  weekdays: [دوشنبه, سه‌شنبه, چهارشنبه, پنج‌شنبه, جمعه, شنبه, یک‌شنبه]
  long: "{day} {month} {year}، {hour:02}:{minute:02}:00"
  weekday: "{weekday} {day} {month} {year}, {hour12}:{minute:02} {half}"
  numeric: "{year}/{number:02}/{day:02}، {hour12:02}:{minute:02} {half}"
  day: "{day} {month} {year}"
  today: "امروز، {hour:02}:{minute:02}"
  age: "{days} روز پیش"
  halves: [صبح, عصر]
  words:
    {guest: مهمان, posts: ارسال‌ها, n_posts: ارسال, joined: تاریخ عضویت, posted: ارسال شده, by: توسط, on_: در, re: "پاسخ:",
     wrote: نوشته است, said: گفت, quote: نقل قول, quote_from: "نقل قول از:", originally: نوشته اصلی توسط,
     reply: پاسخ, report: گزارش, edited: آخرین ویرایش توسط, attached: پیوست‌ها, location: محل سکونت, town: تبریز,
     subject: موضوع پست, offline: آفلاین, top: بازگشت به بالا, share: اشتراک‌گذاری, like: پسندیدن, thanks: سپاس,
     reputation: اعتبار, group: گروه, date: تاریخ, message: پیام, from: از, asked: سوال شده,
     answered: پاسخ داده شده, votes: رای, replied: پاسخ توسط, latest: آخرین موضوعات, home: خانه, search: جستجو,
     login: ورود, register: ثبت نام, members: اعضا, advert: تبلیغات, expand: برای باز شدن کلیک کنید...,
     permalink: پیوند ثابت, threads: موضوع‌ها, online: افراد آنلاین, replies: پاسخ‌ها, submitted: ارسال شده توسط}
  sentences:
    - هر روز بیست کیلومتر تا محل کار رکاب می‌زنم و از آبان مسیر یخ می‌زند.
    - کسی فقط روی چرخ جلو لاستیک میخ‌دار گذاشته است؟
    - لاستیک‌های من سه زمستان دوام آوردند.
    - باد را کمی کم کنید تا میخ‌های کناری به یخ برسند.
    - روی آسفالت خشک صدا دارند ولی زود عادت می‌کنید.
    - پیش از خرید فاصله زیر گلگیر را اندازه بگیرید.
    - مغازه سر خیابان هنوز یک جفت داشت.
    - پارسال دو بار زمین خوردم و دیگر بدون آنها نمی‌روم.
    - پنجاه کیلومتر اول را آرام برانید.
    - یک دست چرخ اضافه کار را خیلی راحت می‌کند.
    - فقط از یخ زیر پل راه‌آهن می‌ترسم.
  short: [ممنون!, "+1", من هم همینطور]
  signatures: [رکاب بزن!, دو چرخ بهتر از چهار چرخ است. یک دوچرخه شهری و یک تاشو دارم.]
  other_topics: [چراغ دینامی با دوام, روغن زنجیر برای باران, خورجین برای لپ تاپ, صدای توپی تنه دوچرخه]
  advert: حراج بهاره کلاه و چراغ با ارسال رایگان برای همه سفارش‌ها.
  rules: با هم مهربان باشید و پیش از پرسیدن جستجو کنید. مسئولیت هر نوشته با نویسنده آن است.
