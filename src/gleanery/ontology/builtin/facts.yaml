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
      position: {pattern: "{is:position}"}
    rules:
      # A title before the name
      - '{position} {where} {who}'                 # президент Франции Жак Ширак
      - '{where} ("''" s)? ({is:position} and)? {position} ({who} | "," {who} ("," | "."))'
      - '{position} {where} по {words:4} {who}'
      - '{position} (of | at | for | в | на | от | при) {where} ({who} | "," {who} ("," | "."))'
      - '{position} {where} (в | на | от | при | и) ({Organization} | {Location}) {who}'
      - '{where} {position} to {Location} ","? {who}'
      - '{position} {where} "،" {who}'
      - '{position} {who} of {where}'
      # The first of two titles
      - '{position} и {is:position} {where} {who}'
      - '{position} {where} ","? {is:position} ({Organization} | {Location}) {who}'
      - '{position} {where} "," {is:position} {who}'
      - '{where} ("''" s)? {position} and {is:position} ({who} | "," {who} ("," | "."))'
      # A title after the name, and the second of two
      - >-
        {who} ("," {words:1})? ("," | "—" | "–" | "-") (один из)? {position} ((and | и) {is:position})?
        (of | at | for | with | в)? {where}
      - >-
        {who} ("," | "—" | "–" | "-") ({is:position} (of | at | for)? ({Organization} | {Location})? | {words:2})
        (and | и) {position} (of | at | for | with | в)? {where}
      - '{who} "," {where} ("''" s)? {position}'
      - '{who} "،"? {position} {where}'
      # Taking, holding or leaving a post
      - >-
        {who} ("," {words:1} ",")? who? (has | had | will)? not?
        (be | become | remain | (serve | work | resign | retire | quit | step down | take over) as)
        (named | appointed | elected)? as? {position} (of | at | for) {where}
      - '{where} ... (appoint | name | hire) {who} as? {position}'
      - '(appoint | name) {who} as? {position} of {where}'
      - '{who} who? (head | chair | work (at | for)) {where}'
      - >-
        {who} который? (ранее | также)? не? быть?
        (назначен | избран | стать | являться | работать | занимать | занять | покинуть | уйти с | уволен с)
        (на? свой? (пост | должность))? {position} (в | на)? {where}
      - '{position} {where} (в {Location})? (стать | быть? (назначен | избран) | занять) {who}'
      - '{where} назначить {who} (на (пост | должность))? {position} ("." | "," | с)'
      - '{who} который? (ранее | также)? не? (возглавить | возглавлять | руководить) {where}'
      - '{where} (возглавить | возглавлять | руководить) {who}'
      - '{who} از (سمت | مقام) {position} {where}'
      - '{who} را? به (عنوان | سمت) {position} {where}'

  Ownership:
    properties:
      owner: {pattern: "{Organization} | {Person}", required: true}
      property: {type: organization, required: true}
    rules:
      - '{owner} (which | who)? (do not)? (also | now | already)? (own | control) ... {property}'
      - '{property} ... (owned | controlled) by ... {owner}'
      - '{property} ... (subsidiary | unit) of {owner}'
      - '{owner} "," (which | who)? be? the? (owner | co-owner | parent company?) of {property}'
      - '(owner | co-owner | parent company) of {property} {owner}'
      - '{owner} который? не? (владеть | контролировать) ... {property}'
      - '{property} который? не? (принадлежать | принадлежащий) ... {owner}'
      - 'принадлежащий {owner} {property}'
      - '{owner} не? принадлежать {words:3} (акция | доля) {property}'
      - '(владелец | совладелец | собственник | акционер) {property} {owner}'
      - '{property} ... (متعلق به | زیرمجموعه) {owner}'
      - '{owner} (مالک | صاحب) {property}'

  Deal:
    properties:
      participants: {type: organization, pattern: "{Organization} | {Person}", many: true, required: 2}
      buyer: {pattern: "{Organization} | {Person}"}
      seller: {pattern: "{Organization} | {Person}"}
      target: organization
      amount: money
      date: date
    rules:
      # A firm, or a part of it, changes hands
      - '{buyer} ... (buy | acquire | purchase | take over | invest {words:4}? in) ... {target}'
      - '{buyer} ... (buy | acquire | purchase) (... {target} | {words:2}) ... from {seller}'
      - '{seller} ... sell ... {target} ... to {buyer}'
      - '{buyer} ... (купить | покупать | приобрести | приобретать | выкупить) у {seller} ... {target}'
      - '{buyer} ... (купить | покупать | приобрести | приобретать | выкупить | поглотить | инвестировать) ... {target}'
      - '{buyer} ... (купить | покупать | приобрести | приобретать | выкупить) (... {target})? ... у {seller}'
      - '{seller} ... (продать | продавать) ... {target} {buyer}?'
      - '{buyer} ... {target} ... (خریدن | خریداری | تصاحب)'
      - '{buyer} ... {target} را ... از {seller} ... (خریدن | خریداری)'
      - '{seller} ... {target} را ... به {buyer} ... (فروختن | واگذار)'
      # Equals merge, or agree on something
      - '{participants} ... merge with ... {participants}'
      - '{participants} ... (sign | reach | strike) ... (deal | contract | agreement) with {participants}'
      - '{participants} and {participants} ... (merge | (sign | reach | strike) ... (deal | contract | agreement))'
      - '{participants} ... (заключить | подписать) ... (сделка | контракт | договор | соглашение) с {participants}'
      - '{participants} и {participants} ... (заключить | подписать) ... (сделка | контракт | договор | соглашение)'
      - '{participants} (و | ... با) {participants} ... (ادغام | (قرارداد | تفاهم نامه) ... (امضا | منعقد | بستن))'

  Meeting:
    properties:
      participants: {type: person, many: true, required: 2}
      date: date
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
      - '{place} "-" based {words:3}? {organization}'
      - '{organization} ("," | be) (a | an | the) {place} "-" based'
      - '("Based" | "Headquartered") in {place} ("," {Location})* "," {organization}'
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
      - 'основанная {founder} {organization}'
      - '{founder} ("," | "—" | "–") (один из)? (основатель | сооснователь) (и {words:3})? {organization}'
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
      - '{who} "(" born? {date} ","? in? {place} ("," {Location})* ("–" | "-" | "—" | ")")'
      - '("Born" {words:5}? (in | at) | "A" native of) {place} ("," {words:3})* "," {who}'
      - '{who} ("," | be) a native of {place}'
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
