"""Whatever is edited, a run with the cache prints what one without it does. CACHE_TEST_SEEDS makes this longer."""

import os
from random import Random

import pytest

from skilllint.cache import facts
from skilllint.cache.facts import LISTING, REAL_PATH
from skilllint.cache.observers import IGNORED, MODES
from skilllint.config import Options
from skilllint.engine import workers
from skilllint.fs.paths import upward
from skilllint.inputs import PART
from tests.cache.edits import edit, make_project
from tests.cache.harness import agreed, recorded_keys, run, settle

SEEDS = range(int(os.environ.get("CACHE_TEST_SEEDS", "3")))
FORMATS = ("json", "json", "text", "concise", "sarif", "github", "gitlab", "junit")


@pytest.mark.parametrize("seed", SEEDS)
def test_cached_output_equals_uncached(seed, monkeypatch):
    random = Random(seed)
    make_project(random)
    if seed % 3 == 1:
        monkeypatch.setattr(workers, "_WEIGHT_PER_PROCESS", {"fork": 1, "spawn": 10**9})
        monkeypatch.setattr(workers, "_SKILLS_PER_FORK", 4 if seed % 2 else 2000)
    monkeypatch.setattr(facts, "COMPARES_CONTENT", seed % 3 == 2)
    paths = ["skills"] if seed % 5 == 4 else []
    partly_warm = replays = 0
    for _ in range(20):
        print(edit(random))
        if random.random() < 0.8:
            settle()
        words = [*paths, "-v", "--jobs", "2", "--format", random.choice(FORMATS[:3] * 2 + FORMATS)]
        first = agreed(*words)
        partly_warm += first.reused > 0
        again = run(*words)
        assert again.output == first.output
        replays += again.is_replay
    assert partly_warm >= 2
    assert replays >= 2


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_remembered_hides_an_input(seed):
    """A skill that is checked alone must look at everything itself, so it shows what the full list is."""
    random = Random(seed)
    make_project(random)
    for _ in range(15):
        edit(random)
    for name in ("skilllint.toml", "pyproject.toml"):
        if os.path.exists(name):
            os.remove(name)
    together = recorded_keys(Options())
    assert len(together) > 3
    for path, keys in together.items():
        # Once the index has been read, that it holds a path shows that the path is not ignored.
        implied = {IGNORED + key[1:] for key in keys if key[0] == MODES}
        # A real path is worked out from that of its folder, and its own fact covers the whole way.
        implied |= {REAL_PATH + above for key in keys if key[0] == REAL_PATH for above in upward(key[1:])}
        hidden = recorded_keys(Options(), path)[path] - keys - implied
        assert {key for key in hidden if key[0] != PART or LISTING + key[1:].partition("\0")[0] not in keys} == set()
