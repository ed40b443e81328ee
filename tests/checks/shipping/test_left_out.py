import pytest

from tests.support import SKILL, Symlink, assert_clean, assert_finds, skill

RULE = "file-not-installed"
RUNS = skill(body="Run:\n\n```sh\npython3 scripts/run.py\n```\n")
PATH = "from pathlib import Path\n\n(Path(__file__).parent.parent / 'metadata.json')"


def linking(name, content="{}\n"):
    return {SKILL: skill(body=f"Read [this](«{name}»).\n"), f"skills/demo/{name}": content}


@pytest.mark.parametrize("name", ["metadata.json", "assets/metadata.json"])
def test_the_installer_leaves_out_a_linked_file(name):
    assert assert_finds(RULE, linking(name), "error").targets == ("skills-cli",)


def test_a_script_reads_it_or_only_writes_it():
    project = {SKILL: RUNS, "skills/demo/metadata.json": '{"version": "1"}'}
    assert_finds(RULE, project | {"skills/demo/scripts/run.py": f"{PATH}.read_text()\n"}, "error")
    assert_clean(RULE, project | {"skills/demo/scripts/run.py": f"{PATH}.write_text('')\n"})
    assert_clean(RULE, project | {"skills/demo/scripts/run.py": "open('metadata.json').read()\n"})


def test_a_catalogue_record_is_only_info():
    assert_finds(RULE, linking("metadata.json", '{"version": "1.0.0"}'), "info")


def test_near_misses():
    assert_clean(RULE, {SKILL: skill(), "skills/demo/metadata.json": "{}"})
    assert_clean(RULE, linking("assets/room-metadata.json"))
    assert_clean(RULE, linking("assets/.rooms.json"))
    assert_clean(RULE, {f".claude/{name}": text for name, text in linking("assets/metadata.json").items()})


@pytest.mark.parametrize(
    "project",
    [
        linking("assets/.rooms.json"),
        linking("skill-card.md"),
        linking("assets/rooms.json") | {"skills/demo/.clawhubignore": "# Data\n../x\n*.json\n"},
        linking("rooms.json", Symlink("real.json")) | {"skills/demo/real.json": "{}"},
    ],
)
def test_what_clawhub_leaves_out(project):
    assert_finds(RULE, project, "error", targets=("clawhub",))


def test_what_clawhub_keeps():
    project = linking("assets/metadata.json") | {"skills/demo/.clawhubignore": "*.json\n!metadata.json\n"}
    assert_clean(RULE, project, targets=("clawhub",))


def test_a_name_that_only_a_fixture_happens_to_have():
    body = skill(body="Look at `metadata.json` in the data set.\n")
    assert_clean(RULE, {SKILL: body, "skills/demo/evals/fixtures/set/metadata.json": "{}"})
    assert_finds(RULE, {SKILL: body, "skills/demo/data/metadata.json": "{}"}, "error")


def test_a_name_in_a_drawing_of_a_folder_is_no_need():
    body = "A skill looks like this:\n\n```\nname/\n├── SKILL.md\n└── metadata.json\n```\n"
    assert_clean(RULE, {SKILL: skill(body=body), "skills/demo/metadata.json": "{}\n"})


def test_a_guides_bare_name_counts_only_for_a_file_beside_it_or_the_skill_file():
    files = {SKILL: skill(body="Read [it](docs/guide.md).\n"), "skills/demo/docs/guide.md": "Read `metadata.json`.\n"}
    assert_clean(RULE, files | {"skills/demo/other/metadata.json": "{}\n"})
    assert_finds(RULE, files | {"skills/demo/metadata.json": "{}\n"}, "error")
    assert_finds(RULE, files | {"skills/demo/docs/metadata.json": "{}\n"}, "error")
