from tests.driving import settle
from tests.soak import assert_not_stale, soak


def test_random_actions_leave_no_fault_and_no_stale_result(window, tmp_path):
    soak(window, tmp_path, 200, seed=1)
    settle(window)
    assert_not_stale(window)
