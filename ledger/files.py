"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ledger.errors import Refusal


@contextmanager
def whole_file(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Yield a scratch path beside `path`, which takes its place once the block has finished."""
    scratch = path.absolute().parent / f".warledger-{os.urandom(6).hex()}.part"
    try:
        _refuse_existing(path, overwrite)
        scratch.touch(exist_ok=False)
        try:
            yield scratch
            with scratch.open("r+b") as written:
                os.fsync(written.fileno())
            _refuse_existing(path, overwrite)
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror or error}.") from None


def _refuse_existing(path: Path, overwrite: bool) -> None:
    if not overwrite and os.path.lexists(path):
        raise Refusal(f"{path} exists already, and was left as it is. Choose another name.")
