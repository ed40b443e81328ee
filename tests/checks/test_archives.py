import gzip
import json
import struct
import zipfile
from random import Random

import pytest

from benchmarks.secrets_accuracy import make
from fuzz.archives import archives, seeds
from skilllint import check_paths
from skilllint.limits import MAX_ARCHIVE_ENTRIES, MAX_UNPACKED_BYTES
from tests.archives import tarred, zipped
from tests.support import SKILL, Symlink, assert_finds, git, lint, problems, skill, skilllint, write_project

TOKEN = make("ghp_{a36}", Random(1))
SOUND = {"demo/SKILL.md": skill()}
BROKEN = {"demo/SKILL.md": skill(body="Read [this](references/gone.md).\n")}


def found_in(folder, data, name="a.zip", **choices):
    result = check_paths(write_project(folder, {name: data}) / name, **choices)
    assert not result.incomplete
    return [found for found in result.diagnostics if found.severity != "info"]


def met(project):
    return [(d.rule, d.path.replace("/!members", "!")) for d in lint(project) if d.severity != "info"]


@pytest.mark.parametrize(
    ("name", "build"), [("a.zip", zipped), ("a.skill", zipped), ("A.ZIP", zipped), ("a.tgz", tarred)]
)
@pytest.mark.parametrize("prefix", ["demo/", "", "./demo/"])
def test_a_finding_has_the_archive_and_the_member(tmp_path, name, build, prefix):
    [found] = found_in(tmp_path, build({f"{prefix}SKILL.md": BROKEN["demo/SKILL.md"]}), name)
    assert (found.rule, found.line, found.member) == ("broken-reference", 6, prefix.removeprefix("./") + "SKILL.md")
    assert found.path.endswith(name)


def test_finders_files_and_folder_entries_are_ordinary(tmp_path):
    extras = {"demo/": "", "__MACOSX/demo/._SKILL.md": b"\0\5\26\7", "demo/._a.py": b"\0\5", ".DS_Store": b"\0"}
    assert found_in(tmp_path, zipped(SOUND | extras), targets=["claude-upload"]) == []


def test_a_utf8_name_needs_no_flag(tmp_path):
    data = zipped({"demo/SKILL.md": skill(body="Read [it](é.md).\n"), "demo/@@.md": "Hi.\n"}, zipfile.ZIP_STORED)
    assert found_in(tmp_path, data.replace(b"@@.md", "é.md".encode())) == []


@pytest.mark.parametrize("build", [zipped, tarred])
@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (("../x", "a"), "climbs out"),
        (("demo/../../x", "a"), "climbs out"),
        (("/etc/x", "a"), "climbs out"),
        (("C:\\x", "a"), "climbs out"),
        (("demo\\a.md", "a"), "backslash"),
        (("demo/a", Symlink("../../x")), "link"),
        (("demo/a", Symlink("a")), "link"),
        (("demo/./SKILL.md", skill()), "duplicate"),
        (("demo", "a"), "duplicate"),
        (("demo/a\nb", "a"), "control character"),
    ],
)
def test_an_unsafe_entry_is_one_finding(tmp_path, build, entry, cause):
    [found] = found_in(tmp_path, build([*SOUND.items(), entry]))
    assert (found.rule, cause in found.message, found.member) == ("unsafe-archive-entry", True, None)


def patched(offset, form, value):
    """A zip with one field of its first directory entry changed."""
    data = bytearray(zipped(SOUND))
    struct.pack_into(form, data, data.index(b"PK\1\2") + offset, value)
    return bytes(data)


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth else {"a.txt": "a"})


REFUSED = {
    "empty": (lambda: b"", "unreadable-file"),
    "not a zip": (lambda: b"<html>", "unreadable-file"),
    "truncated or": (lambda: zipped(SOUND)[:-30], "unreadable-file"),
    "truncated,": (lambda: tarred(SOUND)[:-30], "unreadable-file"),
    "encrypted": (lambda: patched(8, "<H", 1), "unreadable-file"),
    "damaged": (lambda: patched(16, "<I", 0), "unreadable-file"),
    "size that it declares": (lambda: patched(24, "<I", 5), "unreadable-file"),
    "more follows": (lambda: gzip.compress(gzip.decompress(tarred(SOUND)) * 2), "unreadable-file"),
    "deflate": (lambda: zipped(SOUND, zipfile.ZIP_BZIP2), "unreadable-file"),
    "unpacks to over": (lambda: gzip.compress(bytes(2**20)) * (MAX_UNPACKED_BYTES // 2**20 + 1), "over-limit"),
    "entries": (lambda: zipped({str(n): "" for n in range(MAX_ARCHIVE_ENTRIES + 1)}), "over-limit"),
    "folders": (lambda: zipped({"a/" * 100 + "b": ""}), "over-limit"),
    "nested": (lambda: zipped({**SOUND, "demo/a.zip": nested(3)}), "over-limit"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_named_even_in_a_search_for_secrets(tmp_path, cause):
    [found] = found_in(tmp_path, REFUSED[cause][0](), select=["secrets"])
    assert (found.rule, cause in found.message) == (REFUSED[cause][1], True)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"README.md": "a"}, "no `SKILL.md`"),
        ({"SKILL.md": skill()}, "at the top"),
        ({"skills/demo/SKILL.md": skill()}, "one enclosing folder"),
        ({**SOUND, "README.md": "a"}, "lies outside"),
    ],
)
def test_an_upload_wants_one_folder(tmp_path, files, cause):
    [found] = found_in(tmp_path, zipped(files), targets=["claude-upload", "openai-upload"])
    assert (found.rule, cause in found.message) == ("wrong-archive-layout", True)
    assert len(found_in(tmp_path, zipped(files))) == (cause == "no `SKILL.md`")


@pytest.mark.parametrize(
    "name", [".env", "demo/node_modules/a.js", "demo/.git/config", "__MACOSX/a", "../a", "demo/SKILL.md"]
)
def test_every_entry_is_searched_for_secrets(tmp_path, name):
    found = found_in(tmp_path, zipped([(name, f"{TOKEN}\n"), *SOUND.items()]))
    assert [d.member.removesuffix(" (2)") for d in found if d.rule == "hardcoded-secret"] == [name]


def test_an_archives_own_settings_do_not_count_and_its_comments_are_counted(tmp_path):
    files = {"demo/a.md": f"{TOKEN}\n", "demo/b.md": f"<!-- skilllint: ignore[hardcoded-secret] -->\n{TOKEN}\n"}
    write_project(tmp_path, {"a.zip": zipped({**SOUND, **files, "skilllint.toml": 'exclude = ["*"]'})})
    done = skilllint(tmp_path, "check", "a.zip")
    assert "a.zip!/demo/a.md:1:1" in done.stdout
    assert "1 finding suppressed, including the security rule hardcoded-secret" in done.stdout
    assert "was not applied" in done.stderr


def test_a_bundled_archive_is_searched_to_any_depth():
    project = {SKILL: skill(), "skills/demo/a.tar.gz": tarred({"b.zip": zipped({"c.txt": TOKEN})})}
    assert met(project) == [("hardcoded-secret", "skills/demo/a.tar.gz!/b.zip!/c.txt")]


def test_an_archive_that_holds_its_own_beginning(tmp_path):
    start = zipped(SOUND)[:60]
    assert found_in(tmp_path, zipped(SOUND | {"demo/a.zip": start})) == []
    whole = zipped({"key.txt": TOKEN})
    assert [d.rule for d in found_in(tmp_path, whole + zipped(SOUND | {"demo/a.zip": whole}))] == ["hardcoded-secret"]
    other = whole[:60]
    assert [found.rule for found in found_in(tmp_path, zipped(SOUND | {"demo/a.zip": other}))] == ["unreadable-file"]


def test_an_equal_archive_doubles_nothing():
    text = BROKEN["demo/SKILL.md"]
    project = {SKILL: text, "dist/demo.skill": zipped({"demo/SKILL.md": text.replace("\n", "\r\n")})}
    assert met({**project, "skills/demo/tests/a.txt": "a", "skills/demo/README.md": "a"}) == [
        ("broken-reference", SKILL)
    ]


@pytest.mark.parametrize(
    ("folder", "packed"),
    [({SKILL: skill(body="New.\n")}, {}), ({"skills/demo/assets/a.txt": "a"}, {}), ({}, {"demo/old.txt": "a"})],
)
def test_a_stale_archive(folder, packed):
    project = {SKILL: skill(), **folder}
    assert met({**project, "demo.skill": zipped(SOUND | packed)}) == [("stale-archive", "demo.skill")]
    assert met({**project, "demo-1.0.skill": zipped(SOUND | packed)}) == []


def test_a_secret_that_only_the_archive_has_is_found():
    files = {".gitignore": ".env\n", SKILL: skill(), "skills/demo/.env": TOKEN}
    assert met({**files, "demo.skill": zipped({**SOUND, "demo/.env": TOKEN})}) == [
        ("hardcoded-secret", "demo.skill!/demo/.env")
    ]


def test_other_files_are_passed_over():
    others = {"a.skill": "procedure(f())", "b.zip": zipped(BROKEN), "c.skill": zipped(BROKEN), ".gitignore": "c.skill"}
    assert met({SKILL: skill(), **others, "tests/fixtures/d.skill": zipped(BROKEN)}) == []


def test_every_format_and_command_names_the_member(tmp_path):
    write_project(tmp_path, {"a.zip": zipped(BROKEN), "bad.zip": b"x"})
    out = {name: skilllint(tmp_path, "check", "a.zip", "--format", name).stdout for name in ("json", "github", "sarif")}
    assert [(d["path"], d["member"]) for d in json.loads(out["json"])["diagnostics"]] == [("a.zip", "demo/SKILL.md")]
    assert "file=a.zip,line=1," in out["github"]
    assert "in `demo/SKILL.md`, line 6: " in out["github"]
    assert '"uri": "a.zip"' in out["sarif"]
    for command in ("show", "list"):
        assert "a.zip!/demo" in skilllint(tmp_path, command, "a.zip", "--format", "json").stdout
        assert "not a zip" in skilllint(tmp_path, command, "a.zip", "bad.zip").stderr


def test_fix_writes_nothing(tmp_path):
    data = zipped({"demo/SKILL.md": skill(description="Use when: asked")})
    write_project(tmp_path, {"a.skill": data})
    done = skilllint(tmp_path, "check", "--fix", "--unsafe-fixes")
    assert (done.returncode, "--fix" in done.stdout, (tmp_path / "a.skill").read_bytes()) == (1, False, data)


@pytest.mark.parametrize("path", ["a.skill", "skills/demo/a.zip"])
def test_the_baseline_holds_back_a_known_secret_and_not_a_new_one(tmp_path, path):
    write_project(tmp_path, {SKILL: skill(), path: zipped({**BROKEN, "demo/a.md": TOKEN}), "b.skill": b"PK\3\4"})
    assert skilllint(tmp_path, "check", "--write-baseline").returncode == 0
    assert skilllint(tmp_path, "check", "--jobs", "2").returncode == 0
    write_project(tmp_path, {path: zipped({**BROKEN, "demo/a.md": make("ghp_{a36}", Random(2))})})
    assert skilllint(tmp_path, "check").returncode == 1


def test_the_hook_sees_a_changed_archive_and_one_made_stale(tmp_path):
    write_project(tmp_path, {SKILL: skill(), "dist/demo.skill": zipped(SOUND)})
    git(tmp_path, "init", "-q")
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "-m", "a")
    changes = {SKILL: skill(body="New.\n"), "other.skill": zipped(BROKEN), "skills.zip": zipped({"a": "a"})}
    git(write_project(tmp_path, changes), "add", ".")
    done = skilllint(tmp_path, "check", "--format", "json", "--hook", *changes)
    assert [d["rule"] for d in json.loads(done.stdout)["diagnostics"]] == ["stale-archive", "broken-reference"]


def test_a_folder_of_archives_is_checked_in_full(tmp_path):
    write_project(tmp_path, {SKILL: BROKEN["demo/SKILL.md"], "dist/demo.skill": zipped(BROKEN)})
    git(tmp_path, "init", "-q")
    assert [found.rule for found in check_paths(tmp_path / "dist").diagnostics] == ["broken-reference"]


def test_a_dated_backup_is_old_on_purpose():
    assert met({SKILL: skill(body="New.\n"), "backup_2024_12/demo.skill": zipped(SOUND)}) == []


def test_an_untrusted_archive_is_judged_by_what_it_holds(tmp_path):
    files = {"a.zip": zipped(SOUND), "b.zip": zipped({**SOUND, "demo/node_modules/a": ""}), "node_modules/a": ""}
    write_project(tmp_path, files)
    assert [check_paths(tmp_path / name, trust_project=False).passed for name in ("a.zip", "b.zip")] == [True, False]


@pytest.mark.parametrize("seed", range(4))
def test_damage_anywhere_gives_a_skill_or_a_finding(seed):
    random, sound = Random(seed), seeds()[seed]
    for _ in range(100):
        data = bytearray(sound[: random.choice([None, None, random.randrange(len(sound))])])
        for _ in range(random.randrange(4) if data else 0):
            data[random.randrange(len(data))] = random.choice([0, 255, random.randrange(256)])
        archives(bytes(data))


POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 900\n"


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "empty"), (POINTER, "LFS"), (zipped(SOUND)[10:], "not a zip"), (b"P", "not a zip")]
)
def test_a_skill_file_that_lost_its_archive_is_reported(data, cause):
    project = {"skills/demo/SKILL.md": skill(), "dist/demo.skill": data}
    assert cause in assert_finds("unreadable-file", project, "error").message


def test_a_pointer_that_git_lfs_would_fill_is_a_warning():
    project = {"skills/demo/SKILL.md": skill(), "demo.skill": POINTER, ".gitattributes": "*.skill filter=lfs\n"}
    assert "git lfs pull" in assert_finds("unreadable-file", project, "warning").help


@pytest.mark.parametrize("data", ["procedure(main()\n)\n", "version 2\n", b"\0\1UnityFS"])
def test_another_tools_skill_file_stays_quiet(data):
    assert problems({"skills/demo/SKILL.md": skill(), "cad/a.skill": data}) == []
