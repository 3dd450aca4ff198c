"""Whether a learned wrapper has passed over posts, as one learned from members' would a guest's."""

from gleanery.forums.posts.dates import element_of
from gleanery.wrappers.page import lineage
from gleanery.wrappers.rules import Draft, Replay


def omits_posts(replay: Replay) -> bool:
    """It found a post's frame and no text in it, or the page has texts outside what it found."""
    textless = (draft for draft in replay.drafts if "body" not in draft.sightings)
    return any(map(_is_framed, textless)) or _has_further_texts(replay)


def _is_framed(draft: Draft) -> bool:
    has = {field.name for field in draft.rule.fields}
    return all(draft.values[name] for name in has & {"author", "date", "link", "position"})


def _has_further_texts(replay: Replay) -> bool:
    """Boxes that are called as the posts' texts are, and lie under the same tags."""
    last = next((draft for draft in reversed(replay.drafts) if "body" in draft.sightings), None)
    body = element_of(last, "body") if last else None
    if last is None or body is None or not (select := last.sightings["body"].find.select):
        return False
    roots = {root for draft in replay.drafts for root in draft.roots}
    path = [box.tag for box in lineage(body)]
    return any(
        roots.isdisjoint(around)
        and [box.tag for box in around] == path
        and around[0].text().strip()
        for around in (list(lineage(box)) for box in replay.page.root.css(select))
    )
