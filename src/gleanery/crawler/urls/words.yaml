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

# What the heading of a thing's page comes to say when the thing is withdrawn.
withdrawn: [
  no longer available, no longer for sale, no longer sold, no longer exists, no longer listed,
  no longer active, not found, has been removed, has been deleted, has been withdrawn,
  has been discontinued, has been sold, has been filled, has expired,
  больше не продается, больше не доступен, больше недоступен, не найден, не найдено, не найдена,
  снят с продажи, снято с продажи, снято с публикации, удален, удалено,
  دیگر موجود نیست, دیگر در دسترس نیست, حذف شده, منقضی شده, پیدا نشد, یافت نشد,
  nicht mehr verfügbar, nicht mehr erhältlich, n'est plus disponible, ya no está disponible,
  non è più disponibile, não está mais disponível, niet meer beschikbaar,
]
