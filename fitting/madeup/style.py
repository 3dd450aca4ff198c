"""A site's habits: its language, its class names and every choice that its template makes."""

from functools import cache
from pathlib import Path
from random import Random

LANGUAGES = ("en", "ru", "fa", "de")
NEUTRAL = "box col cell line part txt blk small muted left inner wrap bold unit".split()


@cache
def rows(name: str) -> dict[str, list[str]]:
    """Each `key = part | part` line of a text file in this folder."""
    lines = Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines()
    pairs = (line.split(" = ", 1) for line in lines if line[0] != "#")
    return {key: [part.strip() for part in rest.split("|")] for key, rest in pairs}


class Style:
    """Answers to a named question are the same throughout a site; `random` varies freely."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = Random(seed)
        self.language = self.pick("language", ["en"] * 14 + ["ru", "ru", "fa", "de", "de", "xx"])
        self.naming = self.pick("naming", ["telling", "telling", "neutral", "hashed", "none"])
        self.brand = self.word("stem") + self.word("ending")
        self.host = f"https://{self.brand.lower()}.example"
        self.root = self.pick("root", ["", self.host])

    def fixed(self, question: str) -> Random:
        return Random(f"{self.seed} {question}")

    def pick(self, question: str, options):
        return self.fixed(question).choice(options)

    def has(self, question: str, share: float = 0.5) -> bool:
        return self.fixed(question).random() < share

    def words(self, key: str) -> list[str]:
        by_language = dict(zip(LANGUAGES, rows("words")[key], strict=False))
        return by_language.get(self.language, by_language["en"]).split("/")

    def word(self, key: str) -> str:
        return self.random.choice(self.words(key))

    def tag(self, element: str, role: str, inner: str, attributes: str = "") -> str:
        """An element whose class tells its role, if the site's classes tell anything."""
        if self.naming == "telling":
            name = self.pick("prefix", ["", "", "item-", "c__"]) + role.replace("_", "-")
        elif self.naming == "neutral":
            name = self.pick(f"class {role}", NEUTRAL)
        elif self.naming == "hashed":
            name = f"css-{self.fixed(role).getrandbits(24):x}"
        else:
            return f"<{element}{attributes}>{inner}</{element}>"
        return f'<{element} class="{name}"{attributes}>{inner}</{element}>'


def each(element: str, items) -> str:
    return "".join(f"<{element}>{item}</{element}>" for item in items)
