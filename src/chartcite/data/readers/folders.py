"""The files behind the paths that a user gave for notes."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from chartcite.data.readers import documents, limits, tables
from chartcite.data.rows import by_extension

_NOT_NOTES = {"thumbs.db", "desktop.ini", "__macosx", "log.ndjson", "manifest.json"}


class NoteFile(NamedTuple):
    path: Path
    name: str
    """Its path from the folder that was given."""
    source: int
    """Which of the given paths it came from."""
    folder: str | None = None
    """The name of the folder that says whose it is."""
    in_subfolder: bool = False

    @property
    def extension(self) -> str:
        return self.path.suffix.lower()


def note_files(paths: Iterable[Path]) -> Iterator[NoteFile]:
    """Each subfolder is one patient's, however deep. Documents beside them go by the given folder's own name."""
    for source, path in enumerate(dict.fromkeys(paths)):
        with limits.reading(path):
            if not path.is_dir():
                by_extension(path, dict.fromkeys([*tables.EXTENSIONS, *documents.READERS]), "notes")
                path.stat()
                yield NoteFile(path, _text(path.name), source)
                continue
            own_name = _text(path.resolve().name)
            for entry in _entries(path):
                if entry.is_dir():
                    for file in _walk(entry, limits.FOLDER_DEPTH):
                        yield NoteFile(file, _text(file.relative_to(path).as_posix()), source, _text(entry.name), True)
                else:
                    yield NoteFile(entry, _text(entry.name), source, own_name)


def _text(name: str) -> str:
    """In an ASCII locale, a name's other characters come as undecoded bytes."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def _entries(folder: Path) -> list[Path]:
    entries = sorted(folder.iterdir())
    return [item for item in entries if not item.name.startswith((".", "~$")) and item.name.lower() not in _NOT_NOTES]


def _walk(folder: Path, depth: int) -> Iterator[Path]:
    """A folder that is linked, closed or too deep is given as a file, and so is reported as unread."""
    try:
        entries = _entries(folder)
    except OSError:
        yield folder
        return
    for entry in entries:
        if depth and entry.is_dir() and not entry.is_symlink():
            yield from _walk(entry, depth - 1)
        else:
            yield entry


def read_bytes(path: Path) -> bytes:
    if not path.is_file():
        raise limits.Unreadable("is a link, or a folder that is closed or too deep. Copy its notes into the folder.")
    try:
        limits.check_size(path, limits.DOCUMENT_BYTES)
        return path.read_bytes()
    except OSError as error:
        raise limits.Unreadable(f"cannot be opened ({error.strerror}). Check its permissions.") from None
