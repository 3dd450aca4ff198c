# CSS for the parts that engines mark in like ways.

quote:
  - aside.quote
  - blockquote
  - >-
    div[class*="quote" i]:not([class*="head" i], [class*="title" i], [class*="top" i],
    [class*="foot" i], [class*="author" i], [class*="name" i], [class*="button" i],
    [class*="select" i])
  - td.quote
  - .ubbcode-block:has(> div.ubbcode-body)
  - woltlab-quote
  - div[style*="margin"] > .smallfont + table td.alt2
# Within a quote, or right before it.
quote_heading:
  - cite
  - .title
  - .attribution
  - .bbCodeBlock-title
  - .bbcode_postedby
  - .ubbcode-header
  - >-
    [class*="quote" i]:is([class*="head" i], [class*="title" i], [class*="top" i],
    [class*="author" i], [class*="name" i], [class*="citation" i])
  - .citation
  - 'p:has(> a[class*="mention"]:first-child + a[href*="/post/"])'
  - td.alt2 > div:first-child:has(> strong)
  - tr:has(> td > span.genmed)
# Within a quote that has no heading, the name alone.
quoted_name:
  - p:first-child > a.PostMention:first-child
  - small:first-child + strong
# What has no part in a quote's words, or in its heading.
quote_control:
  - .bbCodeBlock-expandLink
  - .quoteExpand
  - .bbcode_postedby > strong ~ a
# What a box of text may hold beside the writer's words, though the posts at hand had none.
trimming:
  - '[class*="signature" i]'
  - .sig, .sign, .sig-content
  - '[class*="attachments" i]'
  - '.inline-attachment, #attach_wrap, .lightbox .meta'
  - fieldset:has(> legend):has(a[href*="attach" i])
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
