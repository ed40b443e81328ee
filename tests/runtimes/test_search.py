import pytest

from skilllint.runtimes import MAINSTREAM, runtime
from skilllint.runtimes.base import Route
from skilllint.runtimes.search import Obstacle, misses


def route(path, **facts):
    *folders, name = path.split("/")
    return Route(name, tuple(folders), **facts)


@pytest.mark.parametrize(
    ("place", "obstacle", "missing"),
    [
        (route("a/SKILL.md"), None, ""),
        (route("a/skill.md"), Obstacle.FILE_NAME, " ".join(MAINSTREAM)),
        (route("SKILL.md"), Obstacle.IN_ROOT, "claude-code"),
        (route("a/b/c/SKILL.md"), Obstacle.DEPTH, "claude-code gemini-cli"),
        (route("a/b/c/d/e/f/g/SKILL.md"), Obstacle.DEPTH, "claude-code codex gemini-cli skills-cli"),
        (route(".a/SKILL.md"), Obstacle.HIDDEN_FOLDER, "codex gemini-cli opencode copilot pi"),
        (route("Synced/SKILL.md"), Obstacle.SKIPPED_FOLDER, "claude-code"),
        (route("node_modules/SKILL.md"), Obstacle.SKIPPED_FOLDER, "gemini-cli pi"),
        (route("a/SKILL.md", is_linked_folder=True), Obstacle.LINKED_FOLDER, "skills-cli"),
        (route("a/SKILL.md", is_linked_file=True), Obstacle.LINKED_FILE, "codex"),
        (route("a/SKILL.md", is_inside_skill=True), Obstacle.INSIDE_SKILL, "copilot pi"),
        (
            route("a/b/SKILL.md", is_inside_skill=True),
            Obstacle.INSIDE_SKILL,
            "claude-code gemini-cli copilot pi skills-cli",
        ),
    ],
)
def test_who_misses_a_file_and_why(place, obstacle, missing):
    found = {id: [miss.obstacle for miss in misses(runtime(id).search, place)] for id in MAINSTREAM}
    assert found == {id: [obstacle] if id in missing.split() else [] for id in MAINSTREAM}


def test_the_installer_takes_a_build_folder_for_a_skill_but_not_for_a_group():
    search = runtime("skills-cli").search
    assert misses(search, route("build/SKILL.md")) == []
    assert [miss.obstacle for miss in misses(search, route("build/a/SKILL.md"))] == [Obstacle.SKIPPED_FOLDER]
