# The text of a link to the next page of a list.
next: [
  next, next page, older, older posts, older entries, load more, show more,
  далее, дальше, вперёд, следующая, следующая страница, след., показать ещё,
  بعدی, بعد, صفحه بعد, صفحه بعدی, التالي,
  weiter, nächste, nächste seite, suivant, suivante, page suivante, siguiente, successiva,
  próxima, volgende, następna, sonraki, 下一页, 次へ,
]

# The text of a link that would end the user's session.
logout: [
  log out, logout, log off, logoff, sign out, signout, sign off,
  выход, выйти, خروج, خروج از حساب, خروج از حساب کاربری, تسجيل الخروج,
  abmelden, ausloggen, déconnexion, se déconnecter, cerrar sesión, esci, sair, uitloggen,
  wyloguj, çıkış, 退出, ログアウト,
]

# The ends of file names that are never pages, so that they are not asked for.
assets: [
  jpg, jpeg, png, gif, webp, avif, svg, ico, bmp, tif, tiff, psd,
  mp3, wav, ogg, flac, m4a, mp4, avi, mov, mkv, webm, wmv, flv,
  css, js, mjs, woff, woff2, ttf, otf, eot,
  pdf, doc, docx, xls, xlsx, ppt, pptx, odt, ods, rtf, epub, djvu,
  zip, rar, 7z, tar, gz, tgz, bz2, xz, iso, exe, msi, dmg, apk, deb, rpm, torrent,
]
