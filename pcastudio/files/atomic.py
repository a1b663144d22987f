"""Writing a file whole or not at all."""

import errno
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pcastudio.core import progress
from pcastudio.core.errors import Error

_REMEDIES = {
    errno.ENOSPC: "the disk is full. Free some space or choose another place",
    errno.ENOENT: "its folder does not exist. Choose another place",
    errno.EROFS: "the folder is read-only. Choose another place",
    errno.EISDIR: "a folder has that name. Choose another name",
    errno.EACCES: "it is open in another program, such as Excel, or it or its folder is read-only. "
    "Close it there or choose another place",
}
_REMEDIES[errno.EPERM] = _REMEDIES[errno.EACCES]


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Write beside the target and swap at the end, so that a crash or a failure leaves the earlier file whole."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{uuid.uuid4().hex[:12]}.part")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "read-only")
        with open(draft, "x+b") as stream:
            with suppress(OSError):
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        progress.report(1.0)
        os.replace(draft, target)
    except OSError as failure:
        remedy = _REMEDIES.get(failure.errno or 0, failure.strerror or str(failure))
        raise Error(f"{target.name} was not saved: {remedy}. Any earlier file is unchanged.") from failure
    finally:
        with suppress(OSError):
            draft.unlink()
