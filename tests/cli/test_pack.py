import io
import lzma
import os
import tarfile
import zipfile
from random import Random

import pytest

from benchmarks.secrets_accuracy import make
from skilllint.config import Options
from skilllint.engine.pack import pack as make_package
from skilllint.fs.real import RealFileSystem
from tests.archives import zipped
from tests.support import SKILL, Executable, Symlink, git, skill, skilllint, write_project

TOKEN = make("ghp_{a36}", Random(1))
DEMO = "skills/demo/"


def pack(folder, project, *flags, output="out.zip", is_git=True):
    write_project(folder, {SKILL: skill(), **project})
    if is_git:
        git(folder, "init", "-q")
    done = skilllint(folder, "pack", DEMO, "--output", output, *flags)
    assert TOKEN not in done.stdout + done.stderr
    assert (folder / output).exists() == (done.returncode == 0), done.stdout + done.stderr
    return done


def names(folder):
    return zipfile.ZipFile(folder / "out.zip").namelist()


@pytest.mark.parametrize("is_git", [True, False])
def test_it_leaves_out_and_says_what(tmp_path, is_git):
    left = [".env", ".env.local", "prod.env", "a.log", "__pycache__", "node_modules", ".DS_Store", "build"]
    files = {DEMO + name + "/x" * ("." not in name): f"KEY={TOKEN}\n" for name in left}
    done = pack(tmp_path, {**files, ".gitignore": "*.log\nbuild/\n", DEMO + ".env.example": "KEY=\n"}, is_git=is_git)
    assert names(tmp_path) == ["demo/.env.example", "demo/SKILL.md"]
    assert [name for name in left if f"left out {DEMO}{name} (" not in done.stdout] == []


@pytest.mark.parametrize("output", ["out.zip", "out.skill", "dist/out.tar.gz", DEMO + "out.zip"])
def test_the_same_files_give_the_same_bytes_and_pass_check(tmp_path, output):
    project = {SKILL: skill(body="Run `scripts/é.sh`.\n"), DEMO + "scripts/é.sh": Executable("#!/bin/sh\nls\n")}
    pack(tmp_path, project, output=output)
    first = (tmp_path / output).read_bytes()
    os.utime(tmp_path / SKILL, (10**9, 10**9))
    (tmp_path / SKILL).chmod(0o600)
    assert skilllint(tmp_path, "pack", DEMO, "--output", output).returncode == 0
    assert (tmp_path / output).read_bytes() == first
    assert skilllint(tmp_path, "check", output, "--strict").returncode == 0
    if os.name != "nt" and output.endswith("gz"):
        with tarfile.open(fileobj=io.BytesIO(first)) as tar:
            assert [(entry.name, entry.mode) for entry in tar] == [("SKILL.md", 0o644), ("scripts/é.sh", 0o755)]
    elif os.name != "nt":
        assert [e.external_attr >> 16 & 0o777 for e in zipfile.ZipFile(io.BytesIO(first)).infolist()] == [0o644, 0o755]


NOTES = {DEMO + "notes.md": f"{TOKEN}\n"}
SECRETS = {
    "plain": NOTES,
    "ignored rule": {**NOTES, "skilllint.toml": 'ignore = ["hardcoded-secret"]\n'},
    "excluded": {**NOTES, "skilllint.toml": 'exclude = ["notes.md"]\n'},
    "comment": {DEMO + "notes.md": f"<!-- skilllint: ignore[hardcoded-secret] -->\n{TOKEN}\n"},
    "example": {DEMO + ".env.example": f"KEY={TOKEN}\n"},
    "image": {DEMO + "a.png": b"\x89PNG\0\0\0\0 " + TOKEN.encode() + b" \0"},
    "large": {DEMO + "a.bin": b"\x7fELF" + b"\0" * 9_000_000 + b" " + TOKEN.encode() + b" "},
    "document": {DEMO + "a.docx": zipped({"word/document.xml": f"<t>{TOKEN}</t>"})},
    "zip behind a shebang": {DEMO + "a.pyz": b"#!/usr/bin/env python3\n" + zipped({"__main__.py": f"k = '{TOKEN}'"})},
    "text before an inner zip": {DEMO + "a.docx": zipped({"b.sh": f"# {TOKEN}\n".encode() + zipped({"c": "c"})})},
    "inner zip": {DEMO + "a.zip": zipped({"b.zip": zipped({"c.txt": TOKEN})})},
    "not searchable": {DEMO + "a.xz": lzma.compress(TOKEN.encode())},
    "name": {DEMO + TOKEN: "x"},
    "link": {
        DEMO + "a.md": Symlink("../../shared.md"),
        "shared.md": TOKEN,
        "skilllint.toml": 'exclude = ["*.md", "!SKILL.md"]',
    },
    "nested skill": {DEMO + "inner/SKILL.md": skill(name="inner", body=TOKEN)},
}


@pytest.mark.parametrize("project", SECRETS.values(), ids=SECRETS)
def test_a_secret_never_ships(tmp_path, project):
    assert pack(tmp_path, project).returncode == 1


@pytest.mark.parametrize("data", [b"#!/bin/sh\n" + zipped({"a": "a"}), b"\x7fELF\0PK\3\4 PK\1\2 PK\5\6" + b"\1" * 40])
def test_a_clean_file_that_ends_like_a_zip_ships(tmp_path, data):
    assert pack(tmp_path, {DEMO + "a.bin": data}).returncode == 0


def test_a_baseline_does_not_let_a_secret_ship(tmp_path):
    write_project(tmp_path, {SKILL: skill(), **NOTES})
    assert skilllint(tmp_path, "check", "--write-baseline").returncode == 0
    assert pack(tmp_path, {}).returncode == 1


def test_a_link_is_copied_unless_its_target_is_left_out(tmp_path):
    links = {DEMO + "a.md": Symlink("../../shared.md"), DEMO + "b.txt": Symlink("../../.env")}
    pack(tmp_path, {"shared.md": "Hello.\n", ".env": "PIN=1234\n", **links}, "--target", "claude-upload")
    assert names(tmp_path) == ["demo/SKILL.md", "demo/a.md"]
    assert zipfile.ZipFile(tmp_path / "out.zip").read("demo/a.md") == b"Hello.\n"


@pytest.mark.parametrize("target", ["../../../outside.txt", "..", "gone"])
def test_a_link_that_cannot_be_copied_is_an_error(tmp_path, target):
    (tmp_path / "outside.txt").write_text("private")
    assert pack(tmp_path / "project", {DEMO + "a": Symlink(target)}).returncode == 1


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("Read [the guide](guide.local.md).\n", "guide.local.md"),
        ("Run `python scripts/a.local.py`.\n", "scripts/a.local.py"),
    ],
)
def test_a_needed_file_that_is_left_out_is_an_error(tmp_path, body, name):
    done = pack(tmp_path, {SKILL: skill(body=body), DEMO + name: "x = 1\n", ".gitignore": "*.local.*\n"})
    assert (done.returncode, "error[" in done.stdout) == (1, True)


def test_an_error_keeps_the_earlier_archive(tmp_path):
    write_project(tmp_path, {SKILL: skill("model: opus"), "out.zip": b"earlier"})
    done = skilllint(tmp_path, "pack", DEMO, "--output", "out.zip", "--target", "claude-upload")
    assert (done.returncode, (tmp_path / "out.zip").read_bytes()) == (1, b"earlier")


def test_an_upload_gets_no_tar(tmp_path):
    assert "takes a zip" in pack(tmp_path, {}, "--target", "openai-upload", output="out.tgz").stdout


@pytest.mark.parametrize(
    ("arguments", "told"),
    [(["."], "holds 2 skills"), (["empty"], "no skill to pack"), ([DEMO, "--output", "a.md"], "end the name with")],
)
def test_bad_arguments(tmp_path, arguments, told):
    write_project(tmp_path, {SKILL: skill(), "skills/b/SKILL.md": skill(name="b"), "empty/a": ""})
    done = skilllint(tmp_path, "pack", *arguments)
    assert (done.returncode, told in done.stderr) == (2, True)


@pytest.mark.parametrize("is_git", [True, False])
def test_where_the_disk_keeps_no_modes_only_programs_are_executable(tmp_path, monkeypatch, is_git):
    files = {"run.sh": "#!/bin/sh\necho\n", "tool": b"\x7fELF\0", "notes.txt": "Notes.\n", "tracked.txt": "Notes.\n"}
    write_project(tmp_path, {SKILL: skill(), **{DEMO + name: data for name, data in files.items()}})
    if is_git:
        git(tmp_path, "init", "-q")
        git(tmp_path, "add", "--chmod=+x", DEMO + "tracked.txt")
    monkeypatch.setattr(RealFileSystem, "keeps_modes", False)
    archive = zipfile.ZipFile(io.BytesIO(make_package(str(tmp_path / DEMO), None, Options()).data))
    executable = [entry.filename for entry in archive.infolist() if entry.external_attr >> 16 & 0o111]
    assert executable == ["demo/run.sh", "demo/tool", *["demo/tracked.txt"] * is_git]
