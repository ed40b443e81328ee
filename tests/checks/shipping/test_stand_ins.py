import pytest

from tests.support import SKILL, assert_clean, assert_finds, check, git, lint, problems, skill, write_project

LINK, LFS = "link-saved-as-text", "lfs-pointer"
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 67\n"
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
WITH_LOGO = skill(body="Put [the logo](assets/logo.png) at the top.\n")
LOGO = "skills/demo/assets/logo.png"


@pytest.mark.parametrize("end", ["", "\n", "\r\n"])
def test_a_skill_file_that_was_a_link_gets_one_finding(end):
    link = "../../../.agents/skills/demo/SKILL.md" + end
    found = lint({".claude/skills/demo/SKILL.md": link, ".agents/skills/demo/SKILL.md": skill()})
    assert [(each.rule, each.path) for each in found] == [(LINK, ".claude/skills/demo/SKILL.md")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("scripts/run.py", "../../../tools/run.py"),
        ("scripts/run.py", "..\\..\\..\\tools\\run.py"),
        ("scripts/start.py", "../../../tools/run.py"),
        ("scripts/gone.py", "../../../tools/gone.py"),
        ("scripts/run.py", "/opt/shared/run.py"),
        ("references/style.md", "../../../tools/notes.md\n"),
        ("tools", "../../tools"),
    ],
)
def test_a_bundled_file_that_was_a_link_gets_one_finding(name, text):
    project = {SKILL: skill(body=f"See [it]({name}).\n"), f"skills/demo/{name}": text}
    assert problems(project | {"tools/run.py": "print(1)\n", "tools/notes.md": "Notes.\n"}) == [LINK]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("assets/folder.txt", "../../../tools"),
        ("assets/source.txt", "../../../tools/notes.txt"),
        ("scripts/start.sh", "../../../tools/run.sh\n"),
        ("scripts/run.sh", "exec ../../../tools/run.sh"),
        ("scripts/run.sh", "$HOME/tools/run.sh"),
        ("references/notes.md", "See ../notes.md"),
        ("references/notes.md", "https://example.com/notes.md"),
        ("CLAUDE.md", "@SKILL.md"),
        ("VERSION", "1.0.0"),
        (".gitignore", "node_modules/\n"),
    ],
)
def test_other_files_of_one_line(name, text):
    assert_clean(LINK, {SKILL: skill(), f"skills/demo/{name}": text, "tools/run.sh": "date\n", "tools/notes.txt": "a"})


def test_a_folder_that_was_a_link_explains_the_references_through_it():
    body = "Run `python3 scripts/run.py`, and read [the notes](scripts/notes.md).\n"
    project = {SKILL: skill(body=body), "skills/demo/scripts": "../../scripts", "scripts/run.py": "print(1)\n"}
    assert problems(project) == [LINK]


@pytest.mark.parametrize(
    ("name", "severity"), [("a/b.md", "info"), ("a/b.csv", "info"), ("data", "error"), ("agents/openai.yaml", "error")]
)
def test_a_link_that_nothing_names(name, severity):
    assert_finds(LINK, {SKILL: skill(), f"skills/demo/{name}": f"../../../{name}"}, severity)


def test_a_link_that_a_script_may_read():
    script = {SKILL: skill(body="```sh\npython3 scripts/a.py\n```\n"), "skills/demo/scripts/a.py": "print(1)\n"}
    assert_finds(LINK, script | {"skills/demo/data/b.csv": "../../../data/b.csv"}, "error")


def test_a_link_that_only_this_checkout_flattens(tmp_path):
    write_project(tmp_path, {SKILL: "../../docs/guide.md", "docs/guide.md": skill()})
    git(tmp_path, "init", "-q")
    blob = git(tmp_path, "hash-object", "-w", SKILL).strip()
    git(tmp_path, "update-index", "--add", "--cacheinfo", f"120000,{blob},{SKILL}")
    (found,) = check(tmp_path)
    assert (found.rule, found.severity, "core.symlinks" in found.help) == (LINK, "warning", True)


@pytest.mark.parametrize("name", ["assets/logo.png", "assets/rooms.json", "scripts/run.py"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_pointer_gets_one_finding(name, newline):
    project = {SKILL: skill(body=f"Use [it]({name}).\n"), f"skills/demo/{name}": POINTER.replace("\n", newline)}
    assert problems(project) == [LFS]


def test_a_pointer_matters_less_if_unused_or_unpublished():
    assert_finds(LFS, {SKILL: skill(), LOGO: POINTER}, "info")
    own = {f".claude/{SKILL}": WITH_LOGO, f".claude/{LOGO}": POINTER, ".gitattributes": "*.png filter=lfs\n"}
    assert_finds(LFS, own, "warning")
    assert_clean(LFS, own | {f".claude/{LOGO}": PICTURE})


def test_a_page_about_pointers():
    assert_clean(LFS, {SKILL: skill(body=f"A pointer:\n\n```\n{POINTER}```\n"), LOGO: PICTURE})


@pytest.mark.parametrize(
    "attributes",
    [
        {".gitattributes": "*.png filter=lfs diff=lfs merge=lfs -text\r\n"},
        {".gitattributes": "skills/** !filter\nskills/*/assets/** filter=lfs\n"},
        {".gitattributes": "*.png filter=lfs\nskills !filter\n*.png binary\n"},
        {"skills/demo/assets/.gitattributes": '"logo.png" filter=lfs\n'},
    ],
)
def test_a_real_file_that_git_stores_in_lfs(attributes):
    assert assert_finds(LFS, {SKILL: WITH_LOGO, LOGO: PICTURE, **attributes}, "warning").path == LOGO


@pytest.mark.parametrize(
    "attributes",
    [
        {".gitattributes": "*.png filter=lfs\nskills/** !filter\n"},
        {".gitattributes": "*.png filter=lfs\n", "skills/.gitattributes": "* -filter\n"},
        {".gitattributes": "# *.png filter=lfs\n/*.png filter=lfs\nassets filter=lfs\n../x filter=lfs\n"},
    ],
)
def test_a_file_that_lfs_spares(attributes):
    assert_clean(LFS, {SKILL: WITH_LOGO, LOGO: PICTURE, **attributes})


def test_the_advised_line_mends_it():
    project = {SKILL: WITH_LOGO, LOGO: PICTURE, ".gitattributes": "*.png filter=lfs\n"}
    project[".gitattributes"] += assert_finds(LFS, project).help.split("`")[1]
    assert_clean(LFS, project)
