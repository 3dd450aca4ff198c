"""The parts of an address that follow a visitor about, and select no content."""

import re

_PARAMETER = re.compile(
    r"(?i)(?:utm_\w+|_ga|_gl|_openstat|(?:g|d|f|y|ys|fb|ms|tt|tw)clid|[gw]braid|mc_[ce]id|igshid"
    r"|_hs(?:enc|mi|tc|sc|fp)|hsa_\w+|(?:mtm|pk|matomo)_(?:campaign|source|medium|content|kwd)"
    r"|gad_(?:source|campaignid)|gclsrc|mkt_tok|li_fat_id|epik|irclickid|sscid|_kx|spm|_sid|_psq"
    r"|srsltid|phpsessid|jsessionid|aspsessionid\w*|oscsid|zenid|cfid|cftoken|sess(?:ion)?[-_]?id)"
    r"(?:=.*)?"
    # These names also select content, as `s=lamp` and `sid=12` do, so the value must be a token.
    r"|(?:s|sid|sess|session)=(?:[\da-f]{32}|[\da-f]{40})"
    r"|s=(?=.*[a-z])(?=.*\d)[a-z\d]{26,}"
    r"|(?:[a-z]{0,8}_?(?:sess|session)|sid)=(?=.*[a-z])(?=.*\d)\w{16,}"
)
_IN_PATH = re.compile(r"(?i);(?:jsessionid|phpsessid|sessionid)=[^/;]*|/\(S\(\w{24}\)\)")
_NEXT_PARAMETER = re.compile(r"([&;]?)([^&;]+)")


def is_tracking(parameter: str) -> bool:
    """Whether a query's `name=value` is a session id or a campaign's tag."""
    return _PARAMETER.fullmatch(parameter) is not None


def without_tracking(url: str) -> str:
    """The address as it is written, less its session ids and tracking parameters."""
    if "=" not in url and "?" not in url and "(" not in url:
        return url
    address, mark, fragment = url.partition("#")
    path, _, query = address.partition("?")
    kept = "".join(p[0] for p in _NEXT_PARAMETER.finditer(query) if not is_tracking(p[2]))
    return _IN_PATH.sub("", path) + (kept and f"?{kept.lstrip('&;')}") + mark + fragment
