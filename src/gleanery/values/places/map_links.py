"""The position that a link to a map shows."""

import re
from urllib.parse import unquote_plus

_NUMBER = r"[-+]?\d{1,3}(?:\.\d+)?"
_LAT, _LON = rf"(?P<lat>{_NUMBER})", rf"(?P<lon>{_NUMBER})(?![\d.]*[a-y])"
_PAIR, _REVERSED = rf"{_LAT}\s*,\s*{_LON}", rf"{_LON}\s*,\s*{_LAT}"
_NAMED = (
    rf"[?&#]m?lat(?:itude)?={_LAT}.*?&m?(?:lon|lng|long|longitude)={_LON}",
    rf"[?&#]m?(?:lon|lng|long|longitude)={_LON}.*?&m?lat(?:itude)?={_LAT}",
)
# For each service, the forms that mark a place come before those that only centre the view.
_SERVICES = {
    r"^geo:": (rf"[?&]q={_PAIR}", rf"^geo:{_PAIR}"),
    r"yandex\.|//ya\.ru|^yandexmaps:": (
        rf"[?&](?:pt|whatshere\[point\]|poi\[point\])={_REVERSED}",
        rf"[?&]rtext=(?:[^&]*~)?{_PAIR}",
        rf"[?&]text={_PAIR}(?:&|$)",
        rf"[?&]ll={_REVERSED}",
    ),
    r"2gis\.": (rf"/{_REVERSED}(?:[/?]|$)", rf"[?&]m={_REVERSED}"),
    r"google\.|googleapis\.|maps\.apple\.|waze\.": (
        rf"!3d{_LAT}!4d{_LON}",
        rf"[?&](?:q|query|destination|daddr|coordinate|markers)=(?:[^&]*[|:@])?\s*{_PAIR}(?=$|[&|(\s])",
        rf"/(?:place|search|dir/[^/]*)/{_PAIR}(?=$|[/?])",
        rf"!2d{_LON}!3d{_LAT}",
        rf"/@{_PAIR}",
        rf"[?&](?:ll|sll|center|viewpoint|to)=(?:ll\.)?{_PAIR}",
    ),
    r"bing\.": (rf"(?:point|pos)\.{_LAT}_{_LON}", rf"[?&]cp={_LAT}~{_LON}"),
    r"neshan\.|nshn\.|balad\.": (
        *_NAMED,
        rf"@{_PAIR}",
        rf"#c{_LAT}-{_LON}",
        rf"#[\d.]+/{_LAT}/{_LON}",
    ),
    r"mapy\.c": (rf"[?&]x={_LON}&y={_LAT}",),
    r"": (*_NAMED, rf"[?&]marker={_PAIR}", rf"[#&]map=[\d.]+/{_LAT}/{_LON}", rf"maps?/@{_PAIR}"),
}
_GEOHACK = r"[?&]params=([\d._]+_[ns]_[\d._]+_[ew])"
_BOX = rf"openstreetmap.*[?&]bbox=({_NUMBER}),({_NUMBER}),({_NUMBER}),({_NUMBER})"


def coordinates_in_link(link: str) -> str | None:
    """The position in a link to a map, as latitude and longitude in text; None if it has none."""
    link = unquote_plus(link).lower().replace("&amp;", "&")
    start = re.split("[?#]", link)[0]
    for service, forms in _SERVICES.items():
        if re.search(service, start):
            for form in forms:
                if found := re.search(form, link):
                    return f"{found['lat']},{found['lon']}"
    if found := re.search(_GEOHACK, link):
        return " ".join(found[1].replace("_", " ").split())
    if found := re.search(_BOX, link):
        west, south, east, north = map(float, found.groups())
        return f"{(south + north) / 2:.7f},{(west + east) / 2:.7f}"
    return None
