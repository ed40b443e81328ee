import os
import sys
from operator import neg

import pytest

from skilllint.engine.processes import ForkedPool, SpawnedPool
from skilllint.engine.shares import share_out

POOLS = [SpawnedPool, *([ForkedPool] if sys.platform == "linux" else [])]


@pytest.mark.parametrize("weights", [[1, 1], [10**6, 5, 10**7, 5], [30_000] * 100_000, list(range(0, 10**7, 999))])
@pytest.mark.parametrize("processes", [2, 500])
def test_every_skill_is_in_one_share_and_the_heaviest_is_in_the_first(weights, processes):
    shares = share_out(weights, processes)
    assert sorted(index for share in shares for index in share) == list(range(len(weights)))
    assert weights.index(max(weights)) in shares[0]
    assert len(shares) <= 2048


@pytest.mark.parametrize("kind", POOLS)
def test_workers_do_the_tasks_that_their_parent_leaves(kind):
    pool = kind(50, neg)
    try:
        pool.start(2)
        assert dict(pool.results()) == {number: -number for number in range(50)}
    finally:
        pool.close()


@pytest.mark.parametrize("kind", POOLS)
def test_a_fault_in_a_worker_prints_nothing(kind, capfd):
    pool = kind(3, len)
    try:
        pool.start(1)
        assert not list(pool.results())
    finally:
        pool.close()
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_the_parent_does_every_task_if_it_cannot_fork(monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    pool = ForkedPool(3, neg)
    assert list(pool.start(2)) == [0, 1, 2]
    pool.close()
