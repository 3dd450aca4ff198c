# People, organisations and places in English, Russian and Persian text, and who did what.
version: 1
classes:
  Person:
    from: prose
    same_as: schema:Person
    properties:
      name: {type: person, same_as: "schema:name"}
  Organization:
    from: prose
    same_as: schema:Organization
    properties:
      name: {type: organization, same_as: "schema:name"}
  Location:
    from: prose
    same_as: schema:Place
    properties:
      name: {type: place, same_as: "schema:name"}

  Occupation:
    properties:
      who: {type: person, required: true}
      where: {pattern: "{Organization} | {Location}"}
      position:
        required: true
        pattern: >-
          (deputy | acting | senior | chief | vice
           | генеральный | исполнительный | главный | первый | официальный | финансовый
           | технический | коммерческий | старший | полномочный | специальный | художественный)*
          {is:position}+
          (иностранных дел | внутренних дел | обороны | финансов | юстиции | энергетики | культуры
           | здравоохранения | образования | экономики | транспорта | связи | спорта
           | торговли | промышленности | труда | сельского хозяйства | природных ресурсов
           | совета директоров | правления | نفت | کشور | دفاع | نیرو | اقتصاد | بهداشت)?
    rules:
      - '{position} {where} {who}'                 # президент Франции Жак Ширак
      - '{where} ("''" s)? (former | new | бывший | новый)? {position} {who}'
      - '{position} {where} по {words:4} {who}'
      - '{position} (of | at | for | в | на) the? {where} {who}'
      - '{who} "," (the | a | an)? (former | бывший)? {position} (of | at | for | with | в)? the? {where}'
      - '{who} "," {where} ("''" s)? {position}'
      - >-
        {who} (has | had | will)? not? (be | become | serve as | work as) (named | appointed | elected)? (as)?
        (the | a | an)? (new | first)? {position} (of | at | for) the? {where}
      - '{where} ... (appoint | name | hire) {who} as? (its | the)? new? {position}'
      - >-
        {who} не? быть? (назначен | избран | стать | являться | работать | занимать | занять)
        (на? (пост | должность))? новый? {position} (в | на)? {where}
      - '{position} {where} (стать | быть? (назначен | избран)) {who}'
      - '{who} "،"? (به عنوان | به سمت)? {position} (جدید | سابق)? {where}'

  Ownership:
    properties:
      owner: {pattern: "{Organization} | {Person}", required: true}
      property: {type: organization, required: true}
    rules:
      - '{owner} (which | who)? (do not)? (also | now | already)? (own | control) ... {property}'
      - '{property} ... (owned | controlled) by ... {owner}'
      - '{property} ... (subsidiary | unit) of {owner}'
      - '(owner | co-owner | parent company) of {property} {owner}'
      - '{owner} который? не? (владеть | контролировать) ... {property}'
      - '{property} который? не? принадлежать ... {owner}'
      - '{owner} не? принадлежать {words:3} (акция | доля) {property}'
      - '(владелец | совладелец | собственник | акционер) {property} {owner}'
      - '{property} ... (متعلق به | زیرمجموعه) {owner}'
      - '{owner} (مالک | صاحب) {property}'

  Deal:
    properties:
      participants: {pattern: "{Organization} | {Person}", many: true, required: 2}
    rules:
      - '{participants} ... (buy | acquire | purchase | take over | merge with | invest in) ... {participants}'
      - '{participants} ... (sign | reach | strike) ... (deal | contract | agreement) with {participants}'
      - '{participants} and {participants} ... (merge | (sign | reach | strike) ... (deal | contract | agreement))'
      - >-
        {participants} ... (купить | покупать | приобрести | приобретать | выкупить | поглотить | продать
        | инвестировать) ... {participants}
      - '{participants} ... (заключить | подписать) ... (сделка | контракт | договор | соглашение) с {participants}'
      - '{participants} и {participants} ... (заключить | подписать) ... (сделка | контракт | договор | соглашение)'
      - '{participants} ... {participants} ... (خریدن | خریداری | تصاحب | ادغام)'
      - '{participants} (و | ... با) {participants} ... (قرارداد | تفاهم نامه) ... (امضا | منعقد | بستن)'

  Meeting:
    properties:
      participants: {type: person, many: true, required: 2}
    rules:
      - '{participants} ... (meet | hold talks with) ... {participants}'
      - '{participants} and ... {participants} ... (meet | hold talks)'
      - '(meeting | talks) between ... {participants} and ... {participants}'
      - '{participants} ... (встретиться | встречаться | встреча | переговоры) ... с ... {participants}'
      - '{participants} и ... {participants} ... (встретиться | встречаться)'
      - 'встреча ... {participants} (и | с) ... {participants}'
      - '{participants} ... (با | و) ... {participants} ... (دیدار | ملاقات)'
      - '{participants} ... (دیدار | ملاقات) با ... {participants}'

  BasedIn:
    properties:
      organization: {type: organization, required: true}
      place: {type: place, required: true}
    rules:
      - '{organization} ... (based | headquartered | headquarters | head office) ... (in | at) the? {place}'
      - '{place} "-" based ... {organization}'
      - '{organization} be (a | an) {words:6} (company | firm | manufacturer | bank) (located)? in {place}'
      - '(штаб-квартира | головной офис) {organization} ... в {place}'
      - '{organization} ... (базироваться | штаб-квартира) ... в {place}'
      - '(دفتر مرکزی | مقر) {organization} در {place}'
      - '{organization} (مستقر | واقع) در {place}'

  Founded:
    properties:
      organization: {type: organization, required: true}
      founder: {type: person, required: true}
    rules:
      - '{organization} ... (founded | co-founded | established | formed | started | created) ... by ... {founder}'
      - '{founder} ... (founded | co-founded | established) the? {organization}'
      - '{founder} ... (founder | co-founder) (and {words:3})? of the? {organization}'
      - '{organization} ("''" s)? (founder | co-founder) (and {words:2})? {founder}'
      - '{founder} ... (основал | учредил) ... {organization}'
      - '{organization} ... (основана | учреждена) ... {founder}'
      - '(основатель | сооснователь | учредитель) {organization} {founder}'
      - '{founder} ... {organization} را ... (تاسیس | بنیان | راه اندازی)'
      - '{organization} ... توسط {founder} ... (تاسیس | راه اندازی)'
      - '(بنیانگذار | بنیان گذار | موسس) {organization} {founder} | {founder} (بنیانگذار | بنیان گذار | موسس) {organization}'

  BornIn:
    properties:
      who: {type: person, required: true}
      place: {type: place, required: true}
    rules:
      - '{who} ... born ... (in | at | near) (the {words:2} of)? {place}'
      - '{who} "(" {date} in? {place} ("," {Location})? ("–" | "-" | "—")'
      - '"Born" ... (in | at) {place} ... "," {who}'
      - '{who} ... (родиться | род) ... в {place}'
      - '(уроженец | уроженка) {place} {who}'
      - '{who} ... در {place} ... (به دنیا | متولد | زاده)'
      - '{who} ... متولد {place}'

  BornOn:
    properties:
      who: {type: person, required: true}
      date: {type: date, required: true}
    rules:
      - '{who} ... born ... {date}'
      - '{who} ... "(" ... {date} ... ("–" | "-" | "—") ... {date}'
      - '{who} ... (родиться | род) ... {date}'
      - '{who} ... {date} ... (به دنیا | متولد | زاده)'
      - '{who} ... متولد {date}'
