"""Runs the independent parts of a job, such as the folds of a validation, side by side.

numpy's own threads speed up only its large products, which are less than half of a fit.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cache
from threading import Lock
from typing import Any, TypeVar

from pcastudio.core import progress

Part = TypeVar("Part")
Result = TypeVar("Result")

# Smaller parts are done before numpy's idle threads give up their cores.
_FEWEST_CELLS = 2_000_000
# In all the parts that run at once, as each holds a copy or two of its table.
_MOST_CELLS = 40_000_000
# numpy has one number of threads for the whole process, so one job at a time may change it.
_turn = Lock()


def side_by_side(work: Callable[[Part], Result], parts: Sequence[Part], cells: int) -> list[Result]:
    """What `work` gives for each part, or the first part's error, just as a loop would. `cells` is a part's size."""
    most = min(len(parts), _MOST_CELLS // cells) if cells >= _FEWEST_CELLS else 1
    if most > 1 and _turn.acquire(blocking=False):
        try:
            if (threads := min(most, _allowed_threads())) > 1:
                return _on_threads(work, parts, threads)
        finally:
            _turn.release()
    return _collected(map(work, parts), len(parts))


def _on_threads(work: Callable[[Part], Result], parts: Sequence[Part], threads: int) -> list[Result]:
    with _linear_algebra().limit(limits=1), ThreadPoolExecutor(threads) as pool:
        # The caller's context carries the listener through which a part is cancelled.
        running = [pool.submit(copy_context().run, work, part) for part in parts]
        try:
            return _collected((each.result() for each in running), len(parts))
        finally:
            pool.shutdown(cancel_futures=True)


def _collected(results: Iterable[Result], count: int) -> list[Result]:
    collected = []
    progress.report(0.0)
    for result in results:
        collected.append(result)
        progress.report(len(collected) / count)
    return collected


def _allowed_threads() -> int:
    """As many as numpy would use, so that OMP_NUM_THREADS holds here too."""
    return min((library["num_threads"] for library in _linear_algebra().info()), default=1)


@cache
def _linear_algebra() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
