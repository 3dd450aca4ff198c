# A mobile phone's specifications, with one spelling for each value.
classes:
  Phone:
    key: [brand, name]
    labels: [mobile phone, smartphone, телефон, смартфон, گوشی, موبایل]
    same_as: schema:Product
    properties:
      brand:
        labels: [manufacturer, maker, бренд, производитель, برند, سازنده]
        max_words: 3
        same_as: schema:brand
        vocabulary:
          Alcatel: [Алкатель, آلکاتل]
          Apple: [Эппл, اپل]
          Asus: [Асус, ایسوس]
          BlackBerry: [بلک‌بری]
          Google: [Гугл, گوگل]
          Honor: [Хонор, آنر]
          HTC: [اچ‌تی‌سی]
          Huawei: [Хуавей, هوآوی, هواوی]
          Infinix: [Инфиникс, اینفینیکس]
          Lenovo: [Леново, لنوو]
          LG: [ال‌جی]
          Motorola: [Моторола, موتورولا]
          Nokia: [Нокиа, Нокия, نوکیا]
          OnePlus: [وان‌پلاس]
          Oppo: [Оппо, اوپو]
          Panasonic: [Панасоник, پاناسونیک]
          Philips: [Филипс, فیلیپس]
          Poco: [Поко, پوکو]
          Realme: [Реалми, ریلمی]
          Samsung: [Самсунг, سامسونگ]
          Siemens: [Сименс, زیمنس]
          Sony: [Сони, سونی]
          Sony Ericsson: [Сони Эрикссон, سونی اریکسون]
          Tecno: [تکنو]
          Vivo: [Виво, ویوو]
          Xiaomi: [Сяоми, Ксиаоми, شیائومی]
          ZTE: [زد‌تی‌ای]
      name:
        type: title
        labels: [model, модель, مدل]
        same_as: schema:name
      network:
        many: true
        labels: [networks, bands, 2G bands, technology, standard, сеть, стандарт, стандарт связи, شبکه, شبکه‌های ارتباطی, باند]
        # A band belongs to the technology named before it: GSM 900/1800 is GSM 900 and GSM 1800.
        pattern: >-
          GSM ((850=>"GSM 850" | 900=>"GSM 900" | 1800=>"GSM 1800" | 1900=>"GSM 1900") MHz? (and | и | و)?)+
          | (UMTS | WCDMA | W-CDMA) ((850=>"UMTS 850" | 900=>"UMTS 900" | 1700=>"UMTS 1700"
          | 1900=>"UMTS 1900" | 2100=>"UMTS 2100") MHz? (and | и | و)?)+
          | HSDPA ((850=>"HSDPA 850" | 900=>"HSDPA 900" | 1700=>"HSDPA 1700"
          | 1900=>"HSDPA 1900" | 2100=>"HSDPA 2100") MHz? (and | и | و)?)+
          | GSM=>GSM | (UMTS | WCDMA | W-CDMA)=>UMTS | HSDPA=>HSDPA | HSPA=>HSPA
          | (CDMA 2000)=>CDMA2000 | CDMA=>CDMA | EV-DO=>EVDO | EVDO=>EVDO | LTE=>LTE
          | (2 "G")=>2G | (3 "G")=>3G | (4 "G")=>4G | (5 "G")=>5G
      os:
        labels: [operating system, platform, ОС, операционная система, платформа, سیستم عامل]
        pattern: >-
          ((Android | Андроид | اندروید)=>Android | (IOS | آی‌او‌اس)=>iOS | (Symbian | سیمبین)=>Symbian
          | (Windows Mobile | ویندوز موبایل)=>"Windows Mobile" | (Windows Phone | ویندوز فون)=>"Windows Phone"
          | (HarmonyOS | Harmony)=>HarmonyOS | KaiOS=>KaiOS | (BlackBerry OS)=>"BlackBerry OS"
          | Palm=>Palm | Bada=>Bada | Tizen=>Tizen | Sailfish=>Sailfish | (Linux | لینوکس)=>Linux
          | (Series | S) (30=>"Series 30" | 40=>"Series 40" | 60=>"Series 60"))
          (OS? (V | version | версия | نسخه)? {version}=>#)?
      size:
        type: Size
        labels: [dimensions, размеры, габариты, ابعاد]
        pattern: >-
          {label:length}? {length} (x | х | × | "*" | در | {label:width}) {width}
          (x | х | × | "*" | در | {label:thickness}) {thickness}
      weight:
        type: quantity
        unit: g
        min: 30
        max: 700
        labels: [mass, вес, масса, وزن]
        same_as: schema:weight
      display_type:
        labels: [display, screen type, display technology, тип экрана, тип дисплея, матрица, نوع صفحه نمایش, فناوری صفحه نمایش, نوع نمایشگر]
        vocabulary:
          AMOLED: [امولد, آمولد]
          Super AMOLED: [سوپر امولد, سوپر آمولد]
          Dynamic AMOLED: []
          OLED: [P-OLED, اولد]
          IPS: [IPS LCD, IPS TFT, TFT IPS]
          PLS: [PLS LCD, PLS TFT]
          TFT: [TFT LCD]
          TFD: []
          CSTN: []
          STN: []
          UFB: []
          LCD: [ЖК, ال‌سی‌دی]
          Monochrome: [монохромный, تک‌رنگ]
      display_size:
        type: quantity
        unit: in
        min: 0.9
        max: 9
        labels: [screen size, display, diagonal, диагональ, диагональ экрана, размер экрана, اندازه صفحه نمایش, اندازه نمایشگر]
      ringtone:
        many: true
        labels: [ringtones, alert types, мелодии, тип мелодий, звонок, زنگ, نوع زنگ, آهنگ زنگ]
        vocabulary:
          Polyphonic: [polyphony, полифония, полифонические, полифонический, پلی‌فونیک]
          Monophonic: [монофонические, монофонический, مونوفونیک]
          Vibration: [vibrate, вибрация, виброзвонок, ویبره, لرزش]
          MP3: [ام‌پی‌تری]
          WAV: []
          AAC: []
          MIDI: []
      battery:
        type: quantity
        unit: mAh
        min: 300
        max: 30000
        labels: [battery capacity, аккумулятор, ёмкость аккумулятора, батарея, باتری, ظرفیت باتری]
      talk_time:
        type: duration
        unit: h
        min: 1
        max: 100
        labels: [talk, время разговора, в режиме разговора, زمان مکالمه, مدت مکالمه, مکالمه]
      standby_time:
        type: duration
        unit: h
        min: 24
        max: 5000
        labels: [standby, stand-by, время ожидания, в режиме ожидания, زمان انتظار, آماده به کار, حالت انتظار]

  Size:
    abstract: true
    properties:
      length: {type: quantity, unit: mm, min: 30, max: 220, labels: [height, длина, высота, طول]}
      width: {type: quantity, unit: mm, min: 25, max: 220, labels: [ширина, عرض]}
      thickness: {type: quantity, unit: mm, min: 3, max: 50, labels: [depth, толщина, ضخامت]}

  System:
    abstract: true
    properties:
      version: {regex: '(?<![\d.])\d\d?(?:\.\d+){0,2}(?!\d)'}
