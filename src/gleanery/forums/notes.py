"""Taking out of a post's text the lines that its engine added: a signature, a note of an edit."""

import re

from gleanery.forums.dating import element_of
from gleanery.forums.knowledge import says
from gleanery.wrappers.drafts import Draft

# As phpBB, vBulletin, UBB and Invision draw it. People draw lines too, but seldom of these lengths.
SIGNATURE_RULE = re.compile(r"_{17,18}|_{25}|-{20}")
_MAIL_RULE = re.compile(r"(?:>|\n)--(?: |&nbsp;)\r?(?:<br|\n)")  # RFC 3676: the space is its mark
_LONGEST_NOTE = 200


def is_edit_note(line: str) -> bool:
    return len(line) < _LONGEST_NOTE and says("edit_note", line)


def trim(post: Draft) -> None:
    if not (body := post.values["body"]):
        return
    lines = body.split("\n")
    rules = [at for at, line in enumerate(lines) if _is_rule(line, post)]
    lines = lines[: rules[-1]] if rules else lines
    for end in (0, -1):
        if lines and is_edit_note(lines[end]) and any(map(str.isdigit, lines[end])):
            del lines[end]
    if not lines:
        post.clear("body")
    elif (text := "\n".join(lines)) != body:
        post.values["body"] = post.evidence["body"][0].text = text


def _is_rule(line: str, post: Draft) -> bool:
    if line != "--":
        return SIGNATURE_RULE.fullmatch(line) is not None
    box = element_of(post, "body")
    return box is not None and _MAIL_RULE.search(box.html or "") is not None
