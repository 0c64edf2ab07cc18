"""Writing a file so that it is never seen, or left, half written."""

import os
import shutil
import uuid
from collections.abc import Mapping
from pathlib import Path


def read_if_there(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step, keeping its permissions and any link that points to it."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_all(files: Mapping[Path, bytes]) -> None:
    """Replace them all or, if one cannot be written, put the others back."""
    done: dict[Path, bytes | None] = {}
    try:
        for path, data in files.items():
            old = read_if_there(path)
            write_atomically(path, data)
            done[path] = old
    except BaseException:
        for path, old in done.items():
            path.unlink() if old is None else write_atomically(path, old)
        raise
