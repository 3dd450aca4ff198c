# How each engine signs its pages. The first group of an expression, if it has one, is the version.
#   generator:  an expression for the generator tag
#   credit:     an expression for the copyright line
#   stylesheet: an expression for the comment that opens a style sheet
#   markup:     CSS that only this engine's pages match, each with the version that it shows
# The stock wrappers of an engine are in ../stock, in the file named by its key.

phpbb:
  name: phpBB
  generator: 'phpBB ?(\d[\d.]*)?'
  credit: 'Powered by phpBB\W{0,3}(?:Version )?(\d\.[\d.]*\d)?'
  stylesheet: 'phpBB ?(\d[\d.]*)?(?: Style Sheet| Group)'
  markup:
    'body#phpbb, .postprofile, table.tablebg .postauthor': "3"
    'table.forumline span.postdetails': "2"
smf:
  name: SMF
  credit: '(?:Powered by SMF|\bSMF(?= \d\.\d)) ?(\d\.[\d.]*\d)?'
  markup:
    '#forumposts .poster': "2"
    '#quickModForm td > div.post': "1"
mybb:
  name: MyBB
  credit: 'Powered By:? MyBB ?(\d\.[\d.]*\d)?'
  markup:
    '.post_body[id^="pid_"], #content .post > .header > .dateline': ""
vbulletin:
  name: vBulletin
  generator: 'vBulletin ?(\d[\d.]*)?'
  credit: 'Powered by:? vBulletin\W{0,3}(?:Version )?(\d\.[\d.]*\d)?'
  stylesheet: 'vBulletin ?(\d[\d.]*)? CSS'
  markup:
    '.js-post__content-text': "5"
    '.postcontainer .postcontent': "4"
    '[id^="post_message_"]': "3"
xenforo:
  name: XenForo
  credit: '(?:software|platform) by XenForo'
  markup:
    'html#XF, .js-post .bbWrapper': "2"
    'html#XenForo, li.message .messageText': "1"
invision:
  name: Invision
  credit: 'Powered by Invision (?:Community|Power Board)\W{0,4}(?:v?(\d\.[\d.]*\d))?|Software by IP\.Board ?(\d\.[\d.]*\d)?'
  markup:
    'article.ipsEntry': "5"
    'body.ipsApp, article.ipsComment': "4"
    '#ipboard_body': "3"
    '#ipbwrapper': "2"
discourse:
  name: Discourse
  generator: 'Discourse ?(\d[\d.]*\d)?'
  markup:
    '.crawler-post, .topic-post .cooked': ""
vanilla:
  name: Vanilla
  credit: 'Powered by Vanilla'
  markup:
    'body[id^="vanilla_"], .ItemDiscussion': ""
nodebb:
  name: NodeBB
  markup:
    '[component="post/content"]': ""
flarum:
  name: Flarum
  markup:
    '#flarum-loading, #flarum-content, .CommentPost': ""
fluxbb:
  name: FluxBB
  credit: 'Powered by FluxBB ?(\d\.[\d.]*\d)?'
  markup:
    '#punviewtopic, .blockpost .postmsg': ""
punbb:
  name: PunBB
  credit: 'Powered by PunBB ?(\d\.[\d.]*\d)?'
  markup:
    '#brd-viewtopic': ""
bbpress:
  name: bbPress
  markup:
    '#bbpress-forums': ""
woltlab:
  name: WoltLab
  credit: 'WoltLab Suite\W{0,3}(\d\.[\d.]*\d)?|Burning Board\W{0,3}(\d\.[\d.]*\d)?'
  markup:
    '.wbbPost': ""
