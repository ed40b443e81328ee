import json
import os
import shutil
import stat
import string
import subprocess
import sys
from pathlib import Path
from random import Random
from unittest import mock

import pytest

from skilllint import check_paths, inputs
from skilllint.cache import facts, invocation, store
from skilllint.cache.listings import RecordedListing
from skilllint.engine import runner, workers
from skilllint.findings import WHOLE_FILE, Finding
from skilllint.fs import bash
from skilllint.fs.base import EntryKind
from skilllint.fs.git import Git
from skilllint.fs.real import RealFileSystem
from skilllint.registry import Rule, RuleScope
from tests.cache.edits import git, skill_text, write
from tests.cache.harness import agreed, run, settle
from tests.support import PROJECT

PROGRAMS = invocation._programs
TOKEN = "ghp_" + "".join(Random(1).choices(string.ascii_letters + string.digits, k=36))
ALL = {"one", "three", "seventeen"}
ROOT = ".claude/skills"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes")


@pytest.fixture(autouse=True)
def project(cache):
    git("init", "-q")
    write(f"{ROOT}/one/SKILL.md", skill_text("one", "See [it](../three/guide.md#setup)."))
    write(f"{ROOT}/three/SKILL.md", skill_text("three", "Read [the guide](guide.md)."))
    write(f"{ROOT}/three/guide.md", "# Setup\n")
    write(f"{ROOT}/seventeen/SKILL.md", skill_text("seventeen", "Run `./run.sh`.\n\n## Related Skills\n\n- `thre`"))
    write(f"{ROOT}/seventeen/run.sh", "#!/bin/sh\necho hi\n")
    git("add", "-A")


def warm(*words):
    settle()
    assert run(*words).checked == ALL


def checked_again(*words):
    settle()
    return agreed(*words).checked


def stored(cache):
    return b"".join(file.read_bytes() for file in cache.glob("*"))


def test_an_unchanged_project_is_replayed():
    warm()
    assert agreed().is_replay


@pytest.mark.parametrize("name", ["text", "concise", "json", "github", "gitlab", "junit"])
def test_another_format_reuses_the_results(name):
    warm()
    assert checked_again("-v", "--format", name) == set()


def test_sarif_works_out_the_edits_of_fixes_again():
    write(f"{ROOT}/three/SKILL.md", skill_text("three", "Read [the guide](Guide.md)."))
    warm()
    result = agreed("--format", "sarif")
    assert result.checked == {"three", "seventeen"}
    assert any("fixes" in each for each in json.loads(result.output[1])["runs"][0]["results"])


def test_an_edit_to_a_body_leaves_the_siblings_warm():
    warm()
    write(f"{ROOT}/one/SKILL.md", skill_text("one", "Other words."))
    assert checked_again() == {"one"}
    assert agreed().is_replay


def test_an_edit_with_the_same_size_and_time_reaches_the_skill_that_links_to_it():
    warm()
    before = os.stat(guide := f"{ROOT}/three/guide.md")
    write(guide, "# Satup\n")
    os.utime(guide, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert checked_again() == {"one", "three"}


def test_a_new_name_reaches_the_skill_that_mentions_it():
    warm()
    write(f"{ROOT}/one/SKILL.md", skill_text("thre"))
    assert checked_again() == {"one", "seventeen"}


def test_a_new_file_and_its_staging_leave_the_siblings_warm():
    warm()
    write(f"{ROOT}/seventeen/notes.md", "Notes\n")
    assert checked_again() == {"seventeen"}
    git("add", "-A")
    assert checked_again() <= {"seventeen"}
    git("update-index", "--chmod=+x", f"{ROOT}/seventeen/run.sh")
    assert checked_again() == {"seventeen"}


@pytest.mark.parametrize("words", [(), (ROOT,)])
def test_a_new_skill_reaches_only_the_skill_that_looks_through_all_names(words):
    warm(*words)
    write(f"{ROOT}/four/SKILL.md", skill_text("four", subject="bird songs"))
    assert checked_again(*words) == {"four", "seventeen"}
    shutil.rmtree(f"{ROOT}/four")
    assert checked_again(*words) == {"seventeen"}


def test_a_new_outer_file_reaches_only_the_skill_that_missed_it():
    write(f"{ROOT}/one/SKILL.md", skill_text("one", "See [it](../../../page.md)."))
    warm()
    write("other.txt", "Nothing\n")
    assert "three" not in checked_again()
    write("Page.md", "# Page\n")
    assert checked_again() - {"seventeen"} == {"one"}


def test_a_secret_added_to_a_stored_description_is_not_stored(cache):
    warm()
    write(f"{ROOT}/one/SKILL.md", skill_text("one", subject=TOKEN))
    assert "one" in checked_again()
    assert TOKEN.encode() not in stored(cache)


@posix_only
def test_after_an_edit_no_folder_is_listed_and_no_question_asked_twice(monkeypatch):
    warm()
    write(f"{ROOT}/seventeen/run.sh", "#!/bin/sh\necho ho\n")
    expected = run("--no-cache").output
    monkeypatch.setattr(Git, "start", None)
    with mock.patch.object(RealFileSystem, "scan", autospec=True, side_effect=RealFileSystem.scan) as scan:
        assert run()[:2] == (expected, {"seventeen"})
    assert [call.args[1] for call in scan.call_args_list if ROOT in call.args[1]] == []


def test_keys_that_share_a_checksum_only_cause_more_checks(monkeypatch):
    monkeypatch.setattr(inputs, "crc32", lambda data: len(data) % 2)
    warm()
    write(f"{ROOT}/three/guide.md", "# Other\n")
    assert checked_again() == ALL


def test_a_recorded_listing_answers_as_a_dictionary_does():
    listing = RecordedListing("/top", {"a": EntryKind.FILE})
    assert (None in listing, listing.get(None), "A" in listing, listing["a"]) == (False, None, False, EntryKind.FILE)
    assert listing | {} == {} | listing == {"a": EntryKind.FILE}


def test_a_missed_name_that_holds_a_secret_is_not_stored(cache):
    write(f"{ROOT}/one/SKILL.md", skill_text("one", f"See [it](../{TOKEN}.md)."))
    warm()
    assert TOKEN.lower().encode() not in stored(cache).lower()


def test_an_ignore_rule_reaches_only_the_skill_whose_file_it_matches():
    write(f"{ROOT}/one/notes.md", "[x](gone.md)\n")
    warm()
    write(".git/info/exclude", "notes.md\n")
    assert checked_again() == {"one"}


def test_a_file_as_new_as_the_entry_is_not_trusted(monkeypatch):
    monkeypatch.setattr(facts, "_CLOCK_TICK", 10**12)
    warm()
    assert checked_again() == ALL


def test_where_times_can_be_set_content_decides(monkeypatch):
    monkeypatch.setattr(facts, "COMPARES_CONTENT", True)
    warm()
    write(f"{ROOT}/three/guide.md", "# Setup\n")
    assert agreed().is_replay
    write(f"{ROOT}/three/guide.md", f"# Setup\n{TOKEN}\n")
    assert checked_again() == checked_again() == {"one", "three"}


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_record_too(monkeypatch, method):
    monkeypatch.setenv("SKILLLINT_START_METHOD", method)
    monkeypatch.setattr(workers, "_WEIGHT_PER_PROCESS", {method: 1})
    warm("--jobs", "3")
    assert agreed("--jobs", "3").is_replay
    write(f"{ROOT}/three/guide.md", "# Other\n")
    assert checked_again("--jobs", "3") == {"one", "three"}


def with_rule(monkeypatch, check):
    rule, usual = runner.import_rules("checks", tuple(runner.ON_DEMAND))["missing-name"], runner._checks
    assert isinstance(rule, Rule)

    def checks(settings, scope, module="checks"):
        return [*usual(settings, scope, module), *[(rule, check)] * (scope is RuleScope.SKILL and module == "checks")]

    monkeypatch.setattr(runner, "_checks", checks)


def test_a_rules_own_table_hides_no_input(monkeypatch):
    def table(library):
        return {}

    def check(skill):
        if "text" not in (known := skill.library.memo(table)):
            known["text"] = skill.repository.read(f"{skill.library.folder}/{ROOT}/seventeen/run.sh").data
        yield Finding(skill.file, WHOLE_FILE, f"it has {len(known['text'])} bytes")

    with_rule(monkeypatch, check)
    warm()
    write(f"{ROOT}/seventeen/run.sh", "#!/bin/sh\necho hello\n")
    assert checked_again() == ALL


def test_a_crash_is_not_stored(monkeypatch, cache):
    with_rule(monkeypatch, lambda skill: 1 / 0)
    warm()
    assert stored(cache) == b""


def test_a_time_limit_is_not_stored(monkeypatch, cache):
    write(f"{ROOT}/seventeen/run.sh", "#!/bin/bash\nif true; then\n")
    monkeypatch.setattr(bash, "_TIMEOUT_SECONDS", 0)
    warm()
    assert stored(cache) == b"" or bash._bash() is None


def test_another_version_starts_afresh(monkeypatch):
    warm()
    monkeypatch.setattr(invocation, "_programs", lambda: ["newer"])
    assert checked_again() == ALL


def test_the_version_follows_the_source_and_the_libraries(tmp_path, monkeypatch):
    write(tmp_path / "checkout/skilllint/checks/rule.py", "a")
    write(tmp_path / "checkout/rules/rule.md", "a")
    (tmp_path / "site").mkdir()
    monkeypatch.setattr(invocation, "_PACKAGE", str(tmp_path / "checkout/skilllint"))
    monkeypatch.setattr(sys, "path", [str(tmp_path / "site")])
    versions = [PROGRAMS()]
    for path in ("checkout/skilllint/checks/rule.py", "checkout/rules/rule.md", "site/parser-2.dist-info/RECORD"):
        settle()
        write(tmp_path / path, "b")
        versions.append(PROGRAMS())
    assert len(set(map(ascii, versions))) == 4


def test_no_secret_is_stored(cache):
    write(f"{ROOT}/one/SKILL.md", skill_text("one", f"Use {TOKEN} now.", subject=f"maps with {TOKEN}"))
    write(f"{ROOT}/three/SKILL.md", f"---\nname: three\ndescription: Use when: asked for {TOKEN}\n---\n")
    warm("-v")
    assert checked_again("-v", "--format", "json") == ALL  # The third rests on the names of the other two.
    assert stored(cache)
    assert TOKEN[4:16].encode() not in stored(cache)


@pytest.mark.parametrize("path", [f"{ROOT}/one/{TOKEN}.md", f"elsewhere/{TOKEN}", "elsewhere/team-482913"])
def test_nothing_is_stored_if_a_file_name_is_a_secret(cache, path):
    write("skilllint.toml", "secret-patterns = [{ name = 'team key', pattern = 'team-[0-9]{6}' }]\n")
    write(path, "Text\n")
    warm()
    assert stored(cache) == b""


@pytest.mark.parametrize("flag", ["--no-cache", "--untrusted", "--fix", "--diff", "--write-baseline"])
def test_flags_that_leave_it_alone(cache, flag):
    settle()
    run(flag)
    assert stored(cache) == b""


def test_the_api_leaves_it_alone(cache):
    assert check_paths(["."]).diagnostics
    assert not cache.exists()


@pytest.mark.parametrize("paths", [[], [f"{ROOT}/one"]])
def test_a_folder_in_the_checked_tree_is_not_used(monkeypatch, paths):
    monkeypatch.setenv("SKILLLINT_CACHE_DIR", "cache")
    agreed(*paths)
    assert not os.path.exists("cache")


@posix_only
def test_only_the_user_can_read_it(cache):
    warm()
    assert {stat.S_IMODE(path.stat().st_mode) for path in (cache, cache.parent)} == {0o700}
    assert {stat.S_IMODE(path.stat().st_mode) for path in cache.iterdir()} == {0o600}
    cache.chmod(0o777)
    assert checked_again() == ALL


def test_a_folder_that_cannot_be_made_is_passed_over(tmp_path, monkeypatch):
    write(tmp_path / "file", "")
    monkeypatch.setenv("SKILLLINT_CACHE_DIR", str(tmp_path / "file/cache"))
    assert agreed().checked == ALL


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_entry_is_a_miss(cache, seed):
    warm()
    for file in cache.iterdir():
        data = bytearray(file.read_bytes())
        place = Random(seed).randrange(len(data))
        data[place] ^= 1
        file.write_bytes(data[:place] if seed % 2 else data)
    assert agreed().checked == ALL
    assert agreed().is_replay


def test_the_oldest_entries_are_dropped(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "MOST_ENTRIES", 8)
    monkeypatch.setattr(store, "MOST_BYTES", 2**20)
    entries = store.Store(str(tmp_path / "other"))
    assert entries.prepare()
    for number in range(30):
        entries.write(str(number), b"v", "x")
    assert len(os.listdir(entries.folder)) <= 8
    for number in range(6):
        settle()
        entries.write(f"large{number}", b"v", "x" * 400_000)
    assert sum(file.stat().st_size for file in Path(entries.folder).iterdir()) <= 2**20
    assert entries.read("large5", b"v") == "x" * 400_000


def start(*flags):
    command = [sys.executable, *flags, "-P", "-m", "skilllint", "check", "-v"]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=os.environ | {"PYTHONPATH": str(PROJECT)}
    )


def test_runs_side_by_side_agree_and_a_replay_loads_no_rule(cache):
    settle()
    processes = [start() for _ in range(3)]
    shutil.rmtree(cache, ignore_errors=True)
    outputs = {(*process.communicate(), process.returncode) for process in processes}
    assert len(outputs) == 1
    start().communicate()
    output, imports = start("-X", "importtime").communicate()
    assert output == outputs.pop()[0]
    assert b"skilllint.cache.invocation" in imports
    assert b"skilllint.cli" not in imports
