# For each theme, the box around the posts, and one post.
stock:
  "phpbb-prosilver":
    - '{}'
    - >-
      <div id="p{id}" class="post bg2"><dl class="postprofile"><dt><a class="username"
      href="memberlist.php?mode=viewprofile&u={user}">{author}</a></dt> <dd
      class="profile-rank">{rank}</dd><dd class="profile-posts"><strong>Posts:</strong> {posts}
      </dd><dd><strong>Joined:</strong> Jan 05, 2009 9:00 am</dd></dl><div class="postbody"> <p
      class="author"><a href="viewtopic.php?p={id}#p{id}"></a>by <strong>{author}</strong> »
      {date}</p><div class="content">{body}</div><div class="signature">Ride on!</div></div></div>
  "phpbb-subsilver2":
    - '{}'
    - >-
      <table class="tablebg"><tr><td><b class="postauthor">{author}</b></td><td><table><tr> <td
      class="gensmall"><div style="float: left">Post subject: Winter tyres</div> <div style="float:
      right"><a href="viewtopic.php?p={id}#p{id}"></a><b>Posted:</b> {date}</div>
      </td></tr></table></td></tr><tr><td class="profile"><table><tr><td class="postdetails">{rank}
      </td></tr></table><span class="postdetails"><b>Joined:</b> Jan 05, 2009<br><b>Posts:</b>
      {posts}</span></td><td><div class="postbody">{body}</div> <span
      class="postbody"><br>_________________<br>Ride on!</span></td></tr></table>
  "phpbb-subsilver":
    - '<table class="forumline">{}</table>'
    - >-
      <tr><td><span class="name"><a name="{id}"></a><b>{author}</b></span><br> <span
      class="postdetails">{rank}<br>Joined: 05 Jan 2009<br>Posts: {posts}</span></td><td><table>
      <tr><td><a href="viewtopic.php?p={id}#{id}"></a><span class="postdetails">Posted: {date} <span
      class="gen">&nbsp;</span>Post subject: Winter tyres</span></td></tr><tr><td> <span
      class="postbody">{body}<br>_________________<br>Ride on!</span></td></tr></table></td></tr>
  "smf-2":
    - '<div id="forumposts">{}</div>'
    - >-
      <div class="post_wrapper"><div class="poster"><h4><a href="?action=profile;u={user}">
      {author}</a></h4><ul><li class="postgroup">{rank}</li><li class="postcount">Posts:
      {posts}</li> </ul></div><div class="postarea"><div class="keyinfo"><h5><a
      href="?topic=7.msg{id}#msg{id}"> Re: Winter tyres</a></h5><div class="smalltext">«
      <strong>Reply #{n} on:</strong> {date} »</div> </div><div class="post"><div
      class="inner">{body}</div></div></div> <div class="signature">Ride on!</div></div>
  "smf-1":
    - '<form id="quickModForm"><table>{}</table></form>'
    - >-
      <tr><td><table><tr><td rowspan="2"><b><a href="?action=profile;u={user}">{author}</a></b> <div
      class="smalltext">{rank}<br>Posts: {posts}</div></td><td><div id="subject_{id}"> <a
      href="?topic=7.msg{id}#msg{id}">Re: Winter tyres</a></div><div class="smalltext">« <b>Reply
      #{n} on:</b> {date} »</div><div class="post">{body}</div></td></tr> <tr><td><div
      class="signature">Ride on!</div></td></tr></table></td></tr>
  "mybb-1.8":
    - '<div id="posts">{}</div>'
    - >-
      <div class="post" id="post_{id}"><div class="post_author"><div class="author_information">
      <strong><span class="largetext">{author}</span></strong><br><span class="smalltext">{rank}<br>
      </span></div><div class="author_statistics">Posts: {posts}<br>Threads: 3</div></div> <div
      class="post_head"><a href="showthread.php?tid=7&pid={id}#pid{id}">#{n}</a> <span
      class="post_date">{date} <span class="post_edit">(modified: 05-06-2022)</span></span>
      </div><div class="post_body" id="pid_{id}">{body}</div></div>
  "mybb-1.6":
    - '{}'
    - >-
      <table id="post_{id}"><tr><td class="tcat"><div class="float_left">{date}</div> <a
      href="showthread.php?tid=7&pid={id}#pid{id}">#{n}</a></td></tr><tr><td><strong> <span
      class="largetext">{author}</span></strong><span class="smalltext">{rank}</span></td> <td
      class="post_author_info">Posts: {posts}</td></tr> <tr><td><div id="pid_{id}">{body}</div>Ride
      on!</td></tr></table>
  "mybb-archive":
    - '<div id="fullversion">Full Version</div><div id="content">{}</div>'
    - >-
      <div class="post"><div class="header"><div class="author"><h2>{author}</h2></div> <div
      class="dateline">{date}</div></div><div class="message">{body}</div></div>
  "vbulletin-5":
    - '<ul>{}</ul>'
    - >-
      <li class="b-post"><div class="b-userinfo"><div class="author">{author}</div> <div
      class="usertitle">{rank}</div><ul><li>Posts: <span>{posts}</span></li></ul></div> <a
      class="b-post__count" href="?p={id}#post{id}">#{n}</a><div class="b-post__timestamp"> <time
      datetime="{iso}">{date}</time></div><div class="js-post__content-text">{body}</div></li>
  "vbulletin-4":
    - '<ol>{}</ol>'
    - >-
      <li class="postcontainer"><span class="postdate"><span class="date">{date}</span></span> <a
      class="postcounter" href="?p={id}#post{id}">#{n}</a><a class="username">{author}</a> <span
      class="usertitle">{rank}</span><dl class="userinfo_extra"><dt>Join Date</dt><dd>Jan 2009
      </dd><dt>Posts</dt><dd>{posts}</dd></dl><blockquote class="postcontent">{body}</blockquote>
      <blockquote class="signature">Ride on!</blockquote></li>
  "vbulletin-3":
    - '{}'
    - >-
      <table id="post{id}"><tr><td class="thead">{date}</td><td class="thead">#<a id="postcount{id}"
      href="showpost.php?p={id}">{n}</a></td></tr><tr><td class="alt2"> <div id="postmenu_{id}"><a
      class="bigusername">{author}</a></div><div class="smallfont">{rank} </div><div>Posts:
      {posts}</div></td><td><div id="post_message_{id}">{body}</div> <div>__________________<br>Ride
      on!</div></td></tr></table>
  "xenforo-2":
    - '{}'
    - >-
      <article class="message js-post" data-author="{author}"><h5 class="userTitle">{rank}</h5> <div
      class="message-userExtras"><dl><dt>Messages</dt><dd>{posts}</dd></dl></div> <header
      class="message-attribution"><a href="/threads/winter.7/post-{id}"><time class="u-dt"
      datetime="{iso}">Mar 2021</time></a><ul class="message-attribution-opposite"><li><a>#{n}</a>
      </li></ul></header><div class="message-body"><div class="bbWrapper">{body}</div></div> <aside
      class="message-signature"><div class="bbWrapper">Ride on!</div></aside></article>
  "xenforo-1":
    - '<ol>{}</ol>'
    - >-
      <li class="message" data-author="{author}"><em class="userTitle">{rank}</em> <div
      class="extraUserInfo"><dl><dt>Messages:</dt><dd>{posts}</dd></dl></div> <blockquote
      class="messageText">{body}</blockquote><a class="datePermalink" href="/posts/{id}/"><span
      class="DateTime" title="{date}">March 1, 2021</span></a></li>
  "invision-4":
    - '{}'
    - >-
      <article class="ipsComment"><aside><h3 class="cAuthorPane_author"><a>{author}</a></h3> <ul
      class="cAuthorPane_info"><li data-role="group">{rank}</li><li>{posts} posts</li></ul></aside>
      <div class="ipsComment_meta"><a href="?do=findComment&comment={id}">Posted <time
      datetime="{iso}">March 1</time></a></div><div
      data-role="commentContent">{body}</div></article>
  "invision-3":
    - '{}'
    - >-
      <div class="post_block"><span class="post_id"><a href="#entry{id}">#{n}</a></span> <span
      class="author">{author}</span><p class="member_title">{rank}</p><p class="post_count"> {posts}
      posts</p><div class="post_body"><p class="posted_info">Posted <abbr class="published"
      title="{iso}">{date}</abbr></p><div class="post">{body}</div></div></div>
  "invision-2":
    - '{}'
    - >-
      <table><tr><td><span class="normalname">{author}</span></td><td><div><span
      class="postdetails">{date}</span></div></td></tr><tr><td class="post2"><span
      class="postdetails"> {rank}<br>Posts: {posts}</span></td><td><div
      class="postcolor">{body}</div></td></tr></table>
  "discourse-crawler":
    - '<noscript>{}</noscript>'
    - >-
      <div id="post_{n}" class="crawler-post"><span class="creator"><a><span itemprop="name">
      {author}</span></a></span><time datetime="{iso}">{date}</time><span
      itemprop="position">{n}</span> <div class="post">{body}</div></div>
  "discourse-rendered":
    - '{}'
    - >-
      <div class="topic-post"><article id="post_{n}"><div class="names"><span class="username">{author}</span></div> <a
      class="post-date" href="/t/winter/7/{n}"><span data-time="{unix}000">3y</span></a> <div
      class="cooked">{body}</div></article></div>
  "vanilla":
    - '<ul>{}</ul>'
    - >-
      <li class="Item ItemComment"><span class="Author"><a class="Username">{author}</a></span>
      <span class="RoleTitle">{rank}</span><span class="PostCount">Posts: <b>{posts}</b></span>
      <span class="DateCreated"><a class="Permalink" href="/discussion/comment/{id}"><time
      datetime="{iso}">March 2021</time></a></span><div class="Message">{body}</div></li>
  "nodebb":
    - '<ul>{}</ul>'
    - >-
      <li component="post" data-username="{author}"><meta itemprop="datePublished"
      content="{iso}"><div component="post/content">{body}</div></li>
  "flarum-rendered":
    - '{}'
    - >-
      <div class="PostStream-item" data-number="{n}">
      <article class="CommentPost"><h3 class="PostUser"><span class="username">{author}</span></h3>
      <div class="PostMeta"><time datetime="{iso}">2021</time></div> <div
      class="Post-body">{body}</div></article></div>
  "flarum-plain":
    - '<noscript id="flarum-content">{}</noscript>'
    - >-
      <article><h3>{author}</h3><div class="Post-body">{body}</div></article>
  "fluxbb":
    - '{}'
    - >-
      <div id="p{id}" class="blockpost"><h2><span class="conr">#{n}</span> <a
      href="viewtopic.php?pid={id}#p{id}">{date}</a></h2><dl class="postleft"><dt>{author}</dt> <dd
      class="usertitle">{rank}</dd><dd>Posts: {posts}</dd></dl><div class="postmsg">{body}</div>
      <div class="postsignature postmsg">Ride on!</div></div>
  "punbb":
    - '{}'
    - >-
      <div class="post"><div class="posthead"><span class="post-num">{n}</span><span
      class="post-byline">Reply by <a>{author}</a></span><span class="post-link"><a href="#p{id}">
      {date}</a></span></div><p class="usertitle">{rank}</p><p class="author-info">Posts:
      {posts}</p> <div class="entry-content">{body}<div class="sig-content">Ride
      on!</div></div></div>
  "bbpress":
    - '<ul id="bbpress-forums"><li class="bbp-body">{}</li></ul>'
    - >-
      <div class="bbp-reply-header"><span class="bbp-reply-post-date">{date}</span><a
      class="bbp-reply-permalink" href="#post-{id}">#{id}</a></div><div class="reply"><div
      class="bbp-reply-author"><a class="bbp-author-name">{author}</a><div class="bbp-author-role">
      {rank}</div></div><div class="bbp-reply-content">{body}</div></div>
  "woltlab":
    - '{}'
    - >-
      <article class="wbbPost"><div class="messageAuthor"><a class="username">{author}</a> <span
      class="userTitle">{rank}</span></div><dl class="userCredits"><dt>Posts</dt><dd>{posts}</dd>
      </dl><header class="messageHeader"><a class="permalink" href="?postID={id}#post{id}"><time
      datetime="{iso}">{date}</time></a></header><div class="messageText">{body}</div></article>
custom:
  "cards":
    - '<main>{}</main>'
    - >-
      <section class="say" id="s{id}"><div class="who"><a href="/people/{user}">{author}</a>
      <em>{rank}</em><p>Joined: 5 January 2009</p><p>Posts: {posts}</p></div><div class="what"> <div
      class="when">{date} <a href="#s{id}">#{n}</a></div><div class="said">{body}</div> <div
      class="signature">Ride on!</div><a href="/reply/{id}">Reply</a></div></section>
  "two rows, no classes":
    - '<table>{}</table>'
    - >-
      <tr><td><b>{author}</b></td><td>Posted: {date}</td></tr> <tr><td colspan="2">{body}</td></tr>
  "header and text in one box":
    - '<div>{}</div>'
    - >-
      <div class="x"><b>{author}</b> says: <small class="y">{date}</small><br>{body}</div>
  "the writer under the text":
    - '<ol>{}</ol>'
    - >-
      <li><div class="t"><p>{body}</p></div><div class="f">by <a href="/u/{user}">{author}</a> on
      {date}</div></li>
  "a definition list":
    - '<dl>{}</dl>'
    - >-
      <dt><a href="/~{user}">{author}</a> <i>{date}</i></dt><dd>{body}</dd>
  "an age, with the time in a tooltip":
    - '<div>{}</div>'
    - >-
      <div class="c"><div><a href="/user/{user}">{author}</a><span title="{iso}">3 years ago</span>
      </div><div class="b">{body}</div></div>
  "served only within noscript":
    - '<div id="app"></div><noscript><ul>{}</ul></noscript>'
    - >-
      <li><a href="/u/{user}">{author}</a> <i>{date}</i><div class="b">{body}</div></li>
  "Russian":
    - '<div>{}</div>'
    - >-
      <div class="m"><div class="l"><b>{author}</b><br>Регистрация: 05.01.2009<br>Сообщений: {posts}
      </div><div class="r"><div class="d">Отправлено: {iso}</div><div
      class="t">{body}</div></div></div>
