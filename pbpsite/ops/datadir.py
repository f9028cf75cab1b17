"""The folder that holds a site's database and keys."""

import os
import tempfile
from pathlib import Path

import platformdirs
from filelock import FileLock

SECRET_KEY_FILE = "secret.key"  # noqa: S105


def locate(variable: str = "PBP_DATA_DIR", default_name: str = "pbpsite") -> Path:
    chosen = os.environ.get(variable) or platformdirs.user_data_dir(default_name, appauthor=False)
    return Path(chosen).expanduser().resolve()


def lock(folder: Path) -> FileLock:
    """Held while a folder is set up, since two servers may start on it together."""
    return FileLock(folder / "start.lock")


def read_key(path: Path) -> str:
    """The key in a file, or "" if there is no such file."""
    try:
        return path.read_text(encoding="ascii", errors="replace").strip()
    except FileNotFoundError:
        return ""


def write_key(path: Path, key: str) -> None:
    """Put a key on disk whole or not at all, readable only by its owner."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(descriptor, "w", encoding="ascii") as file:
        file.write(f"{key}\n")
        file.flush()
        os.fsync(file.fileno())
    Path(draft).replace(path)
