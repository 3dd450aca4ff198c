"""The state of crawls. A change here needs a new file in `migrations/versions/`.

crawls ──< frontier        every URL that is known, and what is still to do with it
   └─────< url_patterns    what each shape of URL has yielded
hosts                      who may fetch from a host, and when
webhooks                   how far each receiver has been told the changes
"""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, Table, Text, text

from gleanery.store.tables import Id, metadata

crawls = Table(
    "crawls",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("ontology", Text, nullable=False),
    Column("site", Text, nullable=False),
    Column("start", Text, nullable=False),
    Column("round", Integer, nullable=False),
    # running, stalled (its host was given up for a while) or finished
    Column("state", Text, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("finished_at", Double),
    Column("looked_again", Integer),  # the last round that read its lists a second time
    Column("problems", Text),  # JSON: what its last finished round held back, and why
    # The source's settings in its latest round, without which an archived page reads differently:
    Column("encoding", Text),
    Column("content", Text),
)

frontier = Table(
    "frontier",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),  # the hash of the crawl and the URL
    Column("crawl", BigInteger, nullable=False),
    Column("url", Text, nullable=False),
    Column("host", Text, nullable=False),
    Column("pattern", Text, nullable=False),
    Column("kind", Text, nullable=False),  # page or sitemap
    # How it was reached, in the latest round that reached it:
    Column("round", Integer, nullable=False),
    Column("depth", Integer, nullable=False),
    Column("rank", Integer),  # its place in the queue; null once it is dealt with
    Column("turn", BigInteger, nullable=False),  # the order of discovery
    Column("parent", Text),  # the pattern of the page that linked to it first
    Column("stamp", Text),  # what that page says of its state, such as a thread's last post
    Column("failures", Integer, nullable=False),
    # The latest reply that had content:
    Column("visited_round", Integer),
    Column("visited_stamp", Text),
    Column("etag", Text),
    Column("modified", Text),
    Column("digest", BigInteger),
    Column("archive", Text),
    Column("archive_offset", BigInteger),
    # The latest extraction:
    Column("reading", BigInteger),  # the hash of its settings; null if it must be done again
    Column("records", Integer, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("gist", BigInteger),  # the hash of its records; null if others showed them first
    Column("closed", Boolean),  # its markup had an end, so a copy without one is cut off
    Column("in_halves", Boolean),  # its records lack required values that a linked page has
    Column("original", BigInteger),  # the entry whose page it repeats, or to which it has moved
    # While a page that had records gives none:
    Column("absence", Text),  # a `frontier.Absence`
    Column("absent_since", Integer),  # a round
    Index(
        "frontier_queue",
        *("crawl", "host", "rank", "depth", "turn"),
        sqlite_where=text("rank IS NOT NULL"),
        postgresql_where=text("rank IS NOT NULL"),
    ),
    Index("frontier_by_crawl", "crawl"),  # or the end of each round would read every crawl's URLs
    Index("frontier_by_gist", "gist"),
)

url_patterns = Table(
    "url_patterns",
    metadata,
    Column("crawl", BigInteger, primary_key=True, autoincrement=False),
    Column("host", Text, primary_key=True),
    Column("pattern", Text, primary_key=True),
    Column("parent", Text),
    Column("fruitful", Boolean, nullable=False),  # its pages have held records or led to some
    Column("barren", Integer, nullable=False),  # pages in a row, in this round, that did neither
    Column("dropped", Integer, nullable=False),  # URLs left unfetched in the last round
)

hosts = Table(
    "hosts",
    metadata,
    Column("host", Text, primary_key=True),
    Column("owner", Integer),
    Column("delay", Double, nullable=False),
    Column("next_at", Double, nullable=False),
)

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),  # a hash, as the URL can be a secret
    Column("delivered", BigInteger, nullable=False),  # the id of a change
)
