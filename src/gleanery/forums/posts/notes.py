"""Taking out of a post's text the lines that its engine added: a signature, a note of an edit."""

import re
from collections.abc import Sequence

from gleanery.forums.engines import identify
from gleanery.forums.knowledge import says
from gleanery.forums.posts.dates import element_of
from gleanery.wrappers.page import text_of
from gleanery.wrappers.rules import Draft

# The line above a signature, with the engine that draws it so.
_RULES = {"_" * 17: "phpbb", "_" * 18: "vbulletin", "_" * 25: "ubb", "-" * 20: "invision"}
SIGNATURE_RULE = re.compile("|".join(_RULES))
_MAIL_RULE = re.compile(r"(?:>|\n)--(?: |&nbsp;)\r?(?:<br|\n)")  # RFC 3676: the space is its mark
_LONGEST_NOTE = 200
# Boards limit signatures to 255 or 500 characters, and netiquette limits a mail's to four lines.
_LONGEST_SIGNATURE = 600
_LONGEST_UNPROVEN = 320


def is_edit_note(line: str) -> bool:
    return len(line) < _LONGEST_NOTE and says("edit_note", line)


def trim(posts: Sequence[Draft]) -> None:
    """Cut signatures and notes of edits from the posts of one page."""
    written = {post: body.split("\n") for post in posts if (body := post.values["body"])}
    endings = {post: end for post, lines in written.items() if (end := _ending(lines, post))}
    signed = {post for post in endings if _is_signature(post, endings)}
    for post, lines in written.items():
        if post in signed:
            del lines[-len(endings[post]) :]
        for at in (0, -1):
            if lines and is_edit_note(lines[at]) and any(map(str.isdigit, lines[at])):
                del lines[at]
        if not lines:
            post.clear("body")
        elif (text := "\n".join(lines)) != post.values["body"]:
            post.values["body"] = post.evidence["body"][0].text = text


def _ending(lines: list[str], post: Draft) -> list[str]:
    """The lines from the last one that may set off a signature; none if that is code or quoted."""
    rules = [at for at, line in enumerate(lines) if line in _RULES or line == "--"]
    box = element_of(post, "body") if rules else None
    if box is None:
        return lines[rules[-1] :] if rules and lines[rules[-1]] != "--" else []
    ending = lines[rules[-1] :]
    if ending[0] == "--" and not _MAIL_RULE.search(box.html or ""):
        return []
    inner = (part for part in box.css("pre, code, blockquote") if part != box)
    opening = " ".join(ending[:2])
    return [] if any(opening in " ".join(text_of(part).split()) for part in inner) else ending


def _is_signature(post: Draft, endings: dict[Draft, list[str]]) -> bool:
    """Whether what follows a drawn line at a post's end is a signature.

    People draw such lines too, so it takes the engine's habit or the page's to show one.
    """
    rule, *rest = ending = endings[post]
    author = post.values["author"]
    alike = {other: lines for other, lines in endings.items() if lines[0] == rule}
    own = [lines for other, lines in alike.items() if other.values["author"] == author]
    if rest and own.count(ending) > 1:
        return True
    size = sum(len(line) for line in rest if not is_edit_note(line))
    if rule == "--":
        return size <= _LONGEST_UNPROVEN
    if engine := identify(post.page.document):
        return engine.key == _RULES[rule] and size <= _LONGEST_SIGNATURE
    is_usual = any(other.values["author"] != author for other in alike)
    is_odd = len(rule) % 5 != 0  # a writer who counts at all counts to a round number
    return size <= (_LONGEST_SIGNATURE if is_usual else _LONGEST_UNPROVEN if is_odd else 0)
