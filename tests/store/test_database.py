import sqlite3
import subprocess
import sys
import threading
import time
import traceback
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from gleanery.errors import StoreError, UsageError
from gleanery.store import crawl_tables, migrations
from gleanery.store.db import engines
from gleanery.store.db.database import Database, Interrupted
from gleanery.store.ingest.writer import Writer
from gleanery.store.store import Store
from tests.store.storing import ONTOLOGY, kinds, listing, page, save, stored, thing

OAK = page("a.example/oak", thing(name="Oak"))


def test_the_migrations_make_the_schema_that_the_code_sees(db):
    def is_declared(name, kind, parents):
        return not (name or "").startswith(("entry_", "spatial_ref_sys"))

    options = {"include_name": is_declared, "version_table": migrations.VERSION_TABLE}
    with Database(db) as database, database.reading() as connection:
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, crawl_tables.metadata) == []
    scripts = ScriptDirectory(str(Path(migrations.__file__).parent))
    assert scripts.get_heads() == [migrations.HEAD]


def test_opening_a_current_database_does_not_import_alembic(tmp_path):
    Database(tmp_path / "a.db").close()
    code = "import sys; from gleanery.store.store import Store; Store('a.db'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    assert "sqlalchemy" in modules
    assert not {"alembic", "pyproj", "simplemma"} & set(modules)


def test_a_newer_database_is_refused_by_name(db):
    with Database(db) as database, database.transaction() as connection:
        connection.exec_driver_sql("UPDATE gleanery_version SET version_num = '0012'")
    with pytest.raises(StoreError, match=r"version 12.*upgrade gleanery") as refusal:
        Database(db)
    assert "s3cret" not in str(refusal.value)


def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path):
    (tmp_path / "notes.txt").write_text("not a database\n" * 100)
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE records (id)")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    for file in before:
        with pytest.raises(StoreError, match=f"{file.name}.*left as it is"):
            Database(file)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("name", "error", "advice"),
    [
        ("absent.db", StoreError, "no such database"),
        (".", UsageError, "is a folder"),
        ("mysql://me:s3cret@db.example/x", UsageError, "postgresql://"),
        ("postgresql://me:s3cret@db.example:port/x", UsageError, "malformed"),
        ("postgresql://me:a@s3cret@db.example/x", UsageError, "%40"),
    ],
)
def test_a_wrong_name_is_refused_and_creates_nothing(tmp_path, monkeypatch, name, error, advice):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(error, match=advice) as refusal:
        Store(name)
    assert "s3cret" not in str(refusal.value)
    assert not list(tmp_path.iterdir())


def test_a_locked_database_is_named_and_can_still_be_read(tmp_path, monkeypatch):
    monkeypatch.setattr(engines, "PATIENCE", 0.05)
    save(tmp_path / "a.db", OAK)
    with Database(tmp_path / "a.db") as other, other.transaction():
        with pytest.raises(Interrupted, match=r"a\.db: another program keeps it locked"):
            save(tmp_path / "a.db", OAK)
        assert len(stored(tmp_path / "a.db")) == 1


def test_a_full_disk_loses_only_its_batch(tmp_path):
    db = tmp_path / "a.db"
    save(db, OAK)
    many = listing("a.example/", *(thing(name=str(n), text="word " * 99) for n in range(200)))
    with Database(db) as database:
        writer = Writer(database, ONTOLOGY)
        with pytest.raises(StoreError, match="disk is full"), database.transaction() as connection:
            connection.exec_driver_sql("PRAGMA max_page_count = 1")
            writer.add(connection, [many], at=1, run=1)
    assert len(stored(db)) == 1
    assert len(save(db, many)) == 200


def test_a_batch_is_repeated_after_postgresql_restarts(postgresql):
    db = postgresql.url(postgresql.new_database())
    parts = [
        listing("a.example/", thing(name="Elm"), more=True),
        listing("a.example/", thing(name="Ash")),
    ]
    with Database(db) as database:
        writer, now = Writer(database, ONTOLOGY), time.time()
        try:
            with pytest.raises(Interrupted) as lost, database.transaction() as connection:
                writer.add(connection, [OAK, parts[0]], at=now, run=now)
                postgresql.stop()
            with pytest.raises(Interrupted, match="check the server") as refused:
                Store(db)
        finally:
            postgresql.start()
        assert "s3cret" not in "".join(traceback.format_exception(lost.value)) + str(refused.value)
        # Each twice, as when a commit succeeds and its answer is lost.
        for batch in [[OAK, parts[0]]] * 2 + [[parts[1]]] * 2:
            with database.transaction() as connection:
                writer.add(connection, batch, at=now, run=now)
        with database.transaction() as connection:
            writer.settle(connection, ["a.example"], at=now, run=now)
    with Store(db) as store:
        assert [change["change"] for change in store.changes()] == ["added"] * 3


def test_writers_that_start_together_store_each_thing_once(db):
    pages = [listing(f"a.example/{n}", thing("Part", name="Chain", sku="1")) for n in range(3)]
    done = []
    threads = [threading.Thread(target=lambda p=p: done.append(save(db, p))) for p in pages]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (len(done), len(stored(db))) == (3, 1)


def test_an_unchanged_page_is_seen_again_and_a_withdrawn_one_is_removed(db):
    save(db, OAK, page("a.example/elm", thing(name="Elm")))
    with Database(db) as database:
        writer, later = Writer(database, ONTOLOGY), 4102444800
        with database.transaction() as connection:
            writer.touch(connection, [OAK.source], at=later)
            writer.withdraw(connection, ["https://a.example/elm", "https://a.example/unknown"])
        assert len(stored(db)) == 2
        with database.transaction() as connection:
            writer.settle(connection, ["a.example"], at=later, run=later)
    assert [record["@last_seen"] for record in stored(db)] == ["2100-01-01T00:00:00.000Z"]
    assert kinds(save(db, page("a.example/elm", thing(name="Elm")))) == [("added", "Elm")]
