"""Fixtures that give a test an empty database: an SQLite file, and one on a private PostgreSQL.

from tests.databases import db, postgresql  # noqa: F401    (in a conftest.py)
"""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import pytest

from tests.needs import require


class PostgreSQL:
    """A server of the tests' own, on a free loopback port."""

    def __init__(self, programs):
        self._programs = programs
        self._folder = Path(tempfile.mkdtemp(prefix="gleanery-postgresql-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self._numbers = count()

    def create(self):
        self._run("initdb", "-U", "gleaner", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self.start()
        self.execute("CREATE EXTENSION postgis")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self._folder} -c fsync=off"
        self._run("pg_ctl", "start", "-w", "-o", options, "-l", str(self._folder / "log"))

    def stop(self):
        """Abruptly, as in a crash."""
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def destroy(self):
        if (self._folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    @property
    def pid(self):
        return int((self._folder / "data" / "postmaster.pid").read_text().split()[0])

    def url(self, name):
        server = f"postgresql://gleaner:s3cret@127.0.0.1:{self.port}/postgres"
        return f"{server}?options=-csearch_path%3D{name},public"

    def new_database(self):
        """A schema serves as well as a database, and takes a hundredth of the time to make."""
        name = f"test{next(self._numbers)}"
        self.execute(f"CREATE SCHEMA {name}")
        return name

    def execute(self, statement, name="public"):
        import psycopg

        with psycopg.connect(self.url(name), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments, "-D", self._folder / "data"]
        subprocess.run(
            command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL
        )


def programs_of_postgresql():
    """The folder of the server's programs, which Debian keeps off the PATH; None if absent."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


_running = []


@pytest.fixture(scope="session")
def postgresql():
    """One server for the session, however many folders import the fixture."""
    programs = programs_of_postgresql()
    require(programs, "PostgreSQL with PostGIS")
    if _running:
        yield _running[0]
        return
    server = PostgreSQL(programs)
    try:
        server.create()
        _running.append(server)
        yield server
    finally:
        _running.clear()
        server.destroy()


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    """What a user would give as `--db`."""
    if request.param == "sqlite":
        return str(tmp_path / "test.db")
    server = request.getfixturevalue("postgresql")
    return server.url(server.new_database())
