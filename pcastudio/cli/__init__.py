"""The command line. With no subcommand it opens the window."""

import atexit
import gc
import io
import sys
from argparse import Namespace
from collections.abc import Sequence

from pcastudio.cli.arguments import COMMANDS, parse, take_language
from pcastudio.core.errors import Error
from pcastudio.core.messages import ENGLISH, Message, say, speaking
from pcastudio.files.languages import catalogue


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    spoken = ENGLISH
    try:
        code, words = take_language(sys.argv[1:] if arguments is None else arguments)
        spoken = catalogue(code or "en")
        if len(words) < 2 and not any(word in COMMANDS or word.startswith("-") for word in words):
            return _open_window(words, code)
        # Libraries' objects live for good. Walking through them as they load, and at exit, takes a tenth of a run.
        gc.set_threshold(1_000_000)
        atexit.register(gc.freeze)
        with speaking(spoken):
            _run(parse(words))
        return 0
    except BrokenPipeError:
        return 0
    except KeyboardInterrupt:
        return 130
    except (Error, MemoryError, OSError) as failure:
        with speaking(spoken):
            print(f"pcastudio: {say(_explained(failure))}", file=sys.stderr)  # not shown in translation
        return 1


def _run(given: Namespace) -> None:
    _put_off_unused_parts_of_numpy()
    if given.command == "fit":
        from pcastudio.cli.fit import run_fit

        run_fit(given)
    else:
        from pcastudio.cli.outputs import RUN

        RUN[given.command](given)


def _put_off_unused_parts_of_numpy() -> None:
    """SciPy touches every name in numpy, which loads a Fortran parser and a test kit: a third of its start."""
    from importlib.util import LazyLoader, find_spec, module_from_spec

    import numpy

    for name in ("f2py", "testing"):
        if name not in vars(numpy) and (spec := find_spec(f"numpy.{name}")) and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            module = sys.modules[spec.name] = vars(numpy)[name] = module_from_spec(spec)
            spec.loader.exec_module(module)


def _open_window(words: Sequence[str], language_code: str | None) -> int:
    from pathlib import Path

    from pcastudio.gui.system_libraries import require_qt

    require_qt()
    gc.disable()  # the window collects on a timer of its own
    from pcastudio.gui.application import run

    return run([Path(word) for word in words], language_code)


def _explained(failure: Exception) -> str:
    if isinstance(failure, Error):
        return failure.message
    if not isinstance(failure, OSError):
        return Message("There is not enough free memory for this. Close other programs, or use fewer variables.")
    if failure.filename:
        return Message("{name} cannot be used: {cause}.", name=failure.filename, cause=failure.strerror)
    return Message("The system reports a failure: {cause}.", cause=failure.strerror or str(failure))
