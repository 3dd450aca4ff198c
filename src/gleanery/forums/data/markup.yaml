# CSS for the parts that engines mark in like ways.

quote:
  - aside.quote
  - blockquote
  - .bbcode_quote
  - .bbCodeQuote
  - div.blockquote
  - div.quote
  - td.quote
  - div.quotecontent
  - .quotemain
  - .quotebox
  - div.Quote
  - woltlab-quote
  - div[style*="margin"] > .smallfont + table td.alt2
# Within a quote, or right before it.
quote_heading:
  - cite
  - .title
  - .attribution
  - .bbCodeBlock-title
  - .bbcode_postedby
  - .ipsQuote_citation
  - .QuoteAuthor
  - .blockquote-author
  - .quoteBoxTitle
  - .quoteheader
  - .quotetitle
  - .quotetop
  - .citation
  - 'p:has(> a[class*="mention"]:first-child + a[href*="/post/"])'
  - td.alt2 > div:first-child:has(> strong)
  - tr:has(> td > span.genmed)
# Within a quote that has no heading, the name alone.
quoted_name:
  - p:first-child > a.PostMention:first-child
# Most telling first.
title:
  - .p-title-value, .topic-title, .ipsType_pageTitle, .threadtitle, a.maintitle, a.titles, .PageTitle h1
  - '#top_subject, .keyinfo h5, div[id^="subject_"], .postbody h3.first'
  - h1
  - h2
  - h3, strong, b, [itemprop="headline"]
current_page:
  - '[class*="pag" i] [aria-current="page"]'
  - '[class*="pag" i] :is(li, a, span, strong):is(.active, .selected, [class*="current" i])'
  - .pagelinks > strong
  - .pagination > span > strong
