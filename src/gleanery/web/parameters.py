"""What requests can say. The API and the pages' forms share these models."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from gleanery.crawler import DEPTH, without_credentials
from gleanery.errors import UsageError
from gleanery.store.db import storable

MAX_LIMIT = 1000
MAX_OFFSET = 100_000

Text = Annotated[str, Field(max_length=4000), AfterValidator(storable)]
Offset = Annotated[int, Field(ge=0, le=MAX_OFFSET)]
Number = Annotated[int, Field(ge=0, le=2**31)]
ChangeId = Annotated[int, Field(ge=1, lt=2**63)]


def check_address(url: str) -> None:
    """Anything else could be taken for the name of a file."""
    if not url.strip().lower().startswith(("http://", "https://")):
        shown = without_credentials(url)
        raise UsageError(f"{shown!r} is not a URL that starts with http:// or https://")


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """A form sends its empty fields too."""
        if not isinstance(given, dict):
            return given
        filled = {key: value for key, value in given.items() if value != ""}
        if isinstance(where := filled.get("where"), list):
            filled["where"] = [condition for condition in where if condition != ""]
        return filled


class Search(Asked):
    q: Text | None = None
    """Words in any form, and "exact phrases"."""
    near: Text | None = None
    """A latitude and longitude, or a place's name."""
    utm: Text | None = None
    """A position such as `39N 535000 3950000`."""
    radius: float = Field(default=1000, ge=0)
    """Metres around the place."""
    by: Literal["record", "document"] = "record"
    """What to rank."""
    type: Text | None = None
    """Only records of this class."""
    where: list[Text] = Field(default=[], max_length=32)
    """A condition such as `price<500`; it can be repeated."""
    sort: Text | None = None
    """A property to order records by; `-price` puts the greatest first."""
    limit: int | None = Field(default=None, ge=1, le=MAX_LIMIT)
    """The most results: 20 unless given, and all of them with `format`."""
    offset: Offset = 0
    """How many results to skip."""
    total: bool = False
    """Count all the matches too."""


class SearchOrFile(Search):
    format: Text | None = None
    """Reply with a file in this output format: `csv`, `xlsx`, `geojson`, ..."""


class Changes(Asked):
    site: Text | None = None
    """Only this site's."""
    since: Text | None = None
    """A date or time in ISO 8601, or an age such as `7d`."""
    where: list[Text] = Field(default=[], max_length=32)
    """A condition such as `price down 10%`, `added` or `price<500`; it can be repeated."""
    corrections: bool = False
    """Also what changed because a wrapper did."""
    before: ChangeId | None = None
    """As `next` gives it."""


class ChangesOrFile(Changes):
    format: Text | None = None
    """Reply with a file of them all, oldest first: `csv`, `xlsx`, `jsonl`, ..."""


class Comparison(Asked):
    property: Text
    """The property to compare."""
    type: Text | None = None
    """Only records of this class."""
    shared: bool = False
    """Only the things for which several sites have a value."""
    offset: Offset = 0
    """How many rows to skip."""


class ComparisonOrFile(Comparison):
    format: Text | None = None
    """Reply with a file of all the rows: `csv`, `xlsx`, `jsonl`, ..."""


class Extraction(Asked):
    ontology: str
    """An ontology's text, or the name of a stored or built-in one."""
    page: str
    """The page's HTML, or a plain text."""
    url: Text | None = None
    """Its `http` or `https` address, for relative links. It is not fetched."""
    evidence: bool = False
    """Say where each value was read."""


class Correction(Asked):
    source: Text
    """The `@source` of an archived page."""
    property: Text
    """The property to correct."""
    text: Annotated[str, Field(max_length=100_000)] | None = None
    """The right value, as the page writes it; for several, a line for each."""
    absent: bool = False
    """In place of `text`: the record has no such value."""
    entry: Number | None = None
    """On a list, which record is meant, counted from 0. `absent` needs it there."""
    ontology: Text | None = None
    """By default, the one with this property that the site was last crawled with."""
    save: bool = False
    """Keep the new wrapper and read the site's archived pages with it. Else it is a preview."""


class Undoing(Asked):
    ontology: Text
    site: Text
    id: Text


class CrawlSource(Asked):
    ontology: Text
    """The name of the ontology that it is crawled with."""
    start: Text
    """Its first address, as `GET /sources` gives it."""


class OntologyText(Asked):
    text: str
    """YAML, OWL or XML. It can name no file."""


class NewCrawl(Asked):
    ontology: Text
    """The name of a stored or built-in ontology."""
    urls: list[Text] = Field(min_length=1, max_length=100)
    """Where to start."""
    depth: int = Field(default=DEPTH, ge=0, le=1000)
    """Links to follow from a start."""
    max_pages: int | None = Field(default=None, ge=1)
    """Stop after so many pages; the next crawl goes on from there."""
    every: Text | None = None
    """Keep running, with a round this often: `6h`."""
