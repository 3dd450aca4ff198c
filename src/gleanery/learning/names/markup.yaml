# What the words in class names, ids, JSON keys and labels say about the text that they mark.

# Parts that every page of a site has.
chrome: [nav, navbar, navigation, menu, submenu, megamenu, footer, foot, ftr]

# Parts of a page that are about something else than its subject.
aside: [
  related, similar, recommend,
  recommended, recommendation, recommendations, recs, upsell, crosssell, suggested, suggestions,
  nearby, popular, trending, recent, recently, viewed, bestsellers, accessories, sponsored, advert,
  ads, promo, newsletter, cookie, consent, minicart, basket, comments, comment, reviews, competitors,
  carousel, login, signin, pagination, pager, facet, facets, filter, filters]

# Those of them that show other things of the subject's own kind.
others: [
  related, similar, recommend, recommended, recommendation, recommendations, recs, upsell, crosssell,
  suggested, suggestions, nearby, popular, trending, recently, viewed, bestsellers, sponsored, minicart]

# Headings over such parts.
aside_headings: [
  related, similar, recommended, also like, also bought, also viewed, you may, you might, nearby,
  recently viewed, sponsored, more from, more like, bought together, see also, your basket, your cart,
  customer reviews, user reviews, reader reviews, отзывы покупателей, نظرات کاربران,
  похожие, рекомендуем, также, вы смотрели, корзина, аналоги, сопутствующие,
  مشابه, مرتبط, پیشنهادی, سبد خرید, ähnliche, similaires, similares, relacionados, correlati]

# What an advert among the entries of a list says of itself. A `sponsored` entry is still an entry.
adverts: [advertisement, advert, реклама, تبلیغات, تبلیغ, werbung, publicité, publicidad, pubblicità]

# Words that make a value some other one than the plain property asks for: an old price, a fax
# number, a delivery date. They count unless the property's own labels use them.
qualifiers: [
  old, was, before, previous, prev, regular, list, original, orig, retail, rrp, msrp, compare,
  strike, striked, strikethrough, crossed, through, save, saving, savings, saved, off, shipping,
  delivery, postage, monthly, month, installment, installments, instalment, credit, finance, unit,
  per, tax, vat, excl, subtotal, total, bonus, max, high, invoice, used, fax, modified, updated,
  start, due, expires, expiry, closing, deadline, reviewer, reviewed, seller, sold, photo, sort, search,
  package, packaging, gross, упаковка, упаковки, упаковке, упаковкой, брутто,
  старая, скидка, скидки, экономия, доставка, доставки, кредит, рассрочка, месяц, факс,
  قبلی, تخفیف, ارسال, قسط, اقساط, فکس, نمابر]

# Classes that come and go with an element's state or place, and so say nothing about its role.
# A number word is a value: `stars three`.
states: [
  active, selected, current, open, closed, odd, even, first, last, alt, hover, focus, disabled,
  loaded, lazyloaded, clearfix, clear, cf, has, is, js, no, one, two, three, four, five]

# Pictures that are not of the page's subject.
ornaments: [logo, avatar, gravatar, icon, icons, sprite, badge, banner, flag, author, profile, byline,
            signature, spinner, star, stars, payment, qr]

# What a table calls the row that sums up the others.
totals: [total, totals, subtotal, grand total, sum, итого, всего, جمع, جمع کل, مجموع, gesamt, summe,
         totale, totaal, razem, toplam, 合计, 合計, 합계]

# Boxes that explain a label, and stand between it and its value.
tips: [tooltip, tooltiptext, popover, hint, glossary]

# What markup calls a value of each type, whatever the property's name.
types:
  title: [title, name, headline, heading, fn]
  money: [price]
  date: [date, time, datetime, calendar]
  duration: [duration, clock, timer]
  phone: [phone, tel, telephone]
  address: [address, adr, addr]
  email: [email, mail, envelope]
  place: [location, locality, city, place, marker, pin, geo]
  geometry: [geo, coordinates, coords, position, latlng, latlon, icbm, gps, map]
  url: [url, website]
  image: [image, img, photo, picture]
  longtext: [description, body, content, text]

# How pages write some common properties, which then need no label. Each is a regular expression
# for the whole folded text, and holds for a property with that label or a synonym of it.
forms:
  rating: '★? ?\d[.,٫]\d\d?( ?★| ?/ ?(5|10))?|\d([.,٫]\d\d?)? ?(/|out of|из|از) ?(5|10)( stars)?'
  reviews: '\( ?\d[\d,.٬ ]*k? ?\)'
  discount: '[-−–]? ?\d\d? ?[%٪]( off)?'
  availability: '(in|out of) stock|sold out|(нет |есть )?в наличии|(نا)?موجود'
  isbn: '97[89](-?\d){10}'
  version: 'v?\d+\.\d+\.\d+\S*'

# In embedded data: keys that lead from a thing to its own values, keys under which a value is
# wrapped, and the types of the nodes that describe the site and not the page's subject.
bridges: [offers, offer, priceSpecification, mainEntity, itemOffered, hasVariant, address, location,
          jobLocation, baseSalary, aggregateRating, nutrition, workExample, vehicleEngine]
wrapping: [name, value, amount, current, text, url, raw, formatted, displayName, label, content,
           centAmount]
# Keys of the arrays that hold the forms in which one thing is sold, and no list of things.
parts: [variants, variations, skus, sizes, options]
site_types: [WebSite, BreadcrumbList, ListItem, ItemList, SiteNavigationElement, ImageObject,
             VideoObject, Review, Comment, SearchAction, WPHeader, WPFooter, Organization, Person]
