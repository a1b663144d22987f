import threading

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import pcastudio as ps
from pcastudio.core import parallel, progress
from pcastudio.core.parallel import side_by_side
from tests.benchmarks.measuring import with_gaps
from tests.synthetic import compounds, spectra

LARGE = 5_000_000
PATIENCE = 20  # seconds


@pytest.fixture
def three_threads(monkeypatch):
    monkeypatch.setattr(parallel, "_allowed_threads", lambda: 3)


def numpy_threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


def test_large_parts_run_at_once_and_come_back_in_order(three_threads):
    all_there = threading.Barrier(3, timeout=PATIENCE)

    def work(part):
        all_there.wait()
        return 2 * part

    assert side_by_side(work, range(6), LARGE) == [0, 2, 4, 6, 8, 10]


@pytest.mark.parametrize("cells", [0, 1000, 30_000_000, 10**9])
def test_small_parts_and_those_that_would_fill_the_memory_take_turns(three_threads, cells):
    assert side_by_side(lambda _: threading.current_thread(), range(3), cells) == [threading.current_thread()] * 3


def test_a_limit_on_numpy_s_threads_holds_for_the_parts():
    with threadpool_limits(1):
        assert set(side_by_side(lambda _: threading.current_thread(), range(3), LARGE)) == {threading.current_thread()}


def test_the_first_part_s_error_is_raised_and_numpy_gets_its_threads_back(three_threads):
    later_one_failed = threading.Event()

    def work(part):
        if part == 0:
            later_one_failed.wait(PATIENCE)
        later_one_failed.set()
        raise ValueError(f"part {part}")

    with threadpool_limits(2):
        before = numpy_threads()
        with pytest.raises(ValueError, match="part 0"):
            side_by_side(work, range(3), LARGE)
        assert numpy_threads() == before


def test_cancelling_reaches_the_parts_and_leaves_no_thread(three_threads):
    threads, started, finished = threading.active_count(), threading.Event(), []

    def listen(_):
        if started.is_set():
            raise progress.Cancelled

    def work(part):
        started.set()
        progress.report()
        finished.append(part)

    with progress.listening(listen), pytest.raises(progress.Cancelled):
        side_by_side(work, range(50), LARGE)
    assert not finished
    assert threading.active_count() == threads


def test_a_part_may_have_parts_of_its_own(three_threads):
    assert side_by_side(lambda part: sum(side_by_side(abs, range(part), LARGE)), [3, 4, 5], LARGE) == [3, 6, 10]


@pytest.mark.parametrize(
    ("data", "choices"),
    [
        (compounds(90, 300), {}),
        (with_gaps(spectra(60, 300)), {"steps": ["msc"]}),
        (spectra(60, 300), {"method": "ddsimca"}),
        (spectra(60, 300), {"method": "pca_lda"}),
        (compounds(400, 500), {"kind": "plsda"}),
        (spectra(60, 300), {"kind": "pls", "response": np.arange(60.0) % 3}),
    ],
)
def test_a_fit_on_threads_is_the_same_to_the_last_digit(monkeypatch, three_threads, data, choices):
    with threadpool_limits(1):
        monkeypatch.setattr(parallel, "_FEWEST_CELLS", np.inf)
        in_turn = ps.fit(data, **choices)
        monkeypatch.setattr(parallel, "_FEWEST_CELLS", 1)
        at_once = ps.fit(data, **choices)
    assert at_once.fingerprint == in_turn.fingerprint
    np.testing.assert_array_equal(at_once.scree.q2, in_turn.scree.q2)
    assert at_once.permutation_p == in_turn.permutation_p
