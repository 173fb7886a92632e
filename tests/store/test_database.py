import gzip
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from finished import ANSWER, NOTE, answered
from teamwork import decide, file_cases, state, store_of

from chartcite.errors import ChartciteError
from chartcite.store import database, filing, queue
from chartcite.store.database import Store


@pytest.fixture
def first_version(tmp_path):
    """Made with schema 1, from `answered("m1")`, approved by Ana, and `answered("m2")`."""
    saved = Path(__file__).parents[1] / "fixtures/store-1.db.gz"
    (path := tmp_path / "old.db").write_bytes(gzip.decompress(saved.read_bytes()))
    return path


@pytest.fixture
def next_migration(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "MIGRATIONS", shutil.copytree(database.MIGRATIONS, tmp_path / "migrations"))
    return database.MIGRATIONS / f"{len(list(database.MIGRATIONS.iterdir())) + 1}.sql"


def test_the_store_and_its_side_files_are_for_their_owner_alone(tmp_path):
    (tmp_path / "inbox.db").touch(0o644)
    store = store_of(tmp_path, answered())
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in store.path.parent.iterdir()}
    assert modes == dict.fromkeys(["inbox.db", "inbox.db-wal", "inbox.db-shm"], 0o600)


def test_a_store_of_the_first_version_opens_whole_and_knows_its_messages(first_version):
    store = Store(first_version)
    assert (state(store, 1), filing.load(store, 2).case.notes) == (("approved", ANSWER, "Ana"), (NOTE,))
    assert file_cases(store, answered("m1"), answered("m2"), answered("m3")) == [3]
    assert decide(store, 2)["version"] == 2


def test_a_migration_happens_whole_or_not_at_all_and_an_older_release_then_refuses(first_version, next_migration):
    next_migration.write_text("ALTER TABLE messages ADD team DEFAULT 'a';\nDELETE FROM nowhere;\n")
    with pytest.raises(ChartciteError, match="no such table"):
        Store(first_version)
    next_migration.write_text("ALTER TABLE messages ADD team DEFAULT 'a';\n")
    store = Store(first_version)
    assert (store.value("SELECT team FROM messages"), queue.counts(store)["states"]["approved"]) == ("a", 1)
    next_migration.unlink()
    with pytest.raises(ChartciteError, match="newer chartcite"):
        Store(first_version)


@pytest.mark.parametrize("kind", ["text", "database"])
def test_another_programs_file_is_refused_and_left_alone(tmp_path, kind):
    (path := tmp_path / "theirs.db").write_text("id,message\n" * 50 * (kind == "text"))
    if kind == "database":
        with closing(sqlite3.connect(path)) as theirs:
            theirs.execute("CREATE TABLE messages (id)")
    before = path.read_bytes()
    with pytest.raises(ChartciteError, match="not a chartcite store"):
        Store(path, create=True)
    assert path.read_bytes() == before


@pytest.mark.parametrize("sql", ["DELETE FROM log", "UPDATE log SET who='Ben'"])
def test_the_log_is_append_only(tmp_path, sql):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        store_of(tmp_path, answered()).run(sql)
