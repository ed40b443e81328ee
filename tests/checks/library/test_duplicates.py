import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import (
    BODY,
    Symlink,
    assert_clean,
    assert_finds,
    assert_fix,
    check,
    lint,
    problems,
    skill,
    temporary_project,
)

AUDIT = "Audits commits for ticket numbers. Use when a branch is merged."
REVIEW = "Reviews pull requests for bugs, style problems and missing tests. Use when the user wants a code review."


def other(header="", name="demo"):
    return skill(header, "List the commits that cite no ticket.\n", name=name, description=AUDIT)


def pair(first, second, header=""):
    return {f"{first}/SKILL.md": skill(), f"{second}/SKILL.md": other(header)}


@pytest.mark.parametrize(
    ("winner", "loser", "targets"),
    [
        (".agents/skills/demo", ".gemini/skills/demo", ("gemini-cli",)),
        (".github/skills/demo", ".claude/skills/demo", ("copilot",)),
        (".pi/skills/demo", ".agents/skills/demo", ("pi",)),
        (".agents/skills/demo", ".claude/skills/demo", ("opencode", "copilot")),
        ("skills/demo", "skills/demo-copy", ("skills-cli",)),
    ],
)
def test_the_loser_is_reported(winner, loser, targets):
    found = assert_finds("duplicate-name", pair(winner, loser, "name: «demo»"), "error")
    assert found.targets == targets
    assert f"`{winner}`" in found.message


def test_broken_frontmatter_does_not_hide_a_duplicate():
    assert_finds("duplicate-name", pair("skills/demo", "skills/demo-copy", "license: MIT: or not"), "error")


def test_codex_keeps_both():
    assert_finds("duplicate-name", pair(".agents/skills/demo", ".codex/skills/demo"), "warning")


def test_claude_code_goes_by_folder():
    assert_finds("duplicate-name", pair(".claude/skills/demo", ".claude/skills/second"), "warning")


def test_registry_authors_may_share_a_name():
    assert_finds("duplicate-name", pair("skills/ann/demo", "skills/bob/demo"), "info")


@pytest.mark.parametrize(
    "project",
    [
        pair(".claude/skills/demo", ".codex/skills/demo"),
        pair("web/.agents/skills/demo", "api/.agents/skills/demo"),
        pair(".claude/skills/demo", "web/.claude/skills/demo"),
        pair("one/skills/demo", "two/skills/demo"),
        pair(".agents/skills/demo", ".gemini/skills/demo") | {".gitignore": ".gemini\n"},
        {".agents/skills/demo/SKILL.md": skill(), ".claude/skills/demo/SKILL.md": skill()},
        {".agents/skills/demo/SKILL.md": skill(), ".claude/skills": Symlink("../.agents/skills")},
    ],
)
def test_same_names_that_do_not_conflict(project):
    assert problems(project) == []


def test_a_linked_skill_competes_where_it_is_linked():
    project = pair("shared/demo", ".gemini/skills/demo") | {".agents/skills/demo": Symlink("../../shared/demo")}
    assert assert_finds("duplicate-name", project).path == ".gemini/skills/demo/SKILL.md"


def test_dotagents_keeps_the_newest_of_an_id():
    project = {
        ".agents/skills/a/skill.md": skill("id: «notes»\nupdatedAt: 100", name="Old"),
        ".agents/skills/b/skill.md": other("id: notes\nupdatedAt: 200", name="New"),
        ".agents/skills/c/skill.md": other("id: c", name="New"),
    }
    assert assert_finds("duplicate-name", project).targets == ("dotagents",)


def test_names_equal_but_for_case_and_punctuation():
    project = {
        "skills/pm-playbook/SKILL.md": skill(name="pm-playbook"),
        "skills/pm/SKILL.md": other(name="«PM Playbook»"),
    }
    assert_finds("similar-name", project, "warning")
    assert_clean("similar-name", project, targets=("agentsroom",))
    assert len(lint(project, "duplicate-name", targets=("agentsroom",))) == 1


def test_c_is_not_c_plus_plus():
    assert_clean("similar-name", {"skills/c/SKILL.md": skill(name="c"), "skills/cpp/SKILL.md": other(name="c++")})


def test_many_duplicates_give_a_few_findings():
    project = {f"skills/s{n}/SKILL.md": skill(body=f"Step {n}.\n") for n in range(20)}
    found = lint(project, "duplicate-name")
    assert len(found) == 5
    assert len({place.path for d in found for place, _ in d.related}) == 15


def mirror(copy, files=(), original_files=()):
    return {
        ".agents/skills/demo/SKILL.md": skill(),
        ".claude/skills/demo/SKILL.md": copy,
        **{f".claude/skills/demo/{name}": text for name, text in dict(files).items()},
        **{f".agents/skills/demo/{name}": text for name, text in dict(original_files).items()},
    }


@pytest.mark.parametrize(
    "project",
    [
        mirror(skill(body=BODY + "\n«Then sort them.»\n")),
        mirror(skill(description=f"«{AUDIT}»")),
        mirror(skill(), {"references/a.md": "One\n«Two»\n"}, {"references/a.md": "One\nThree\n"}),
        mirror(skill(), {}, {"references/a.md": "One\n"}),
    ],
)
def test_drift_is_one_finding_at_the_first_difference(project):
    assert assert_finds("drifted-mirror", project, "warning").path.startswith(".claude/")
    assert_clean("duplicate-name", project)


@pytest.mark.parametrize(
    "project",
    [
        mirror(skill().replace("\n", "\r\n")),
        mirror(skill("model: haiku")),
        mirror(skill(), {}, {"agents/openai.yaml": "interface: {}\n"}),
        mirror(skill(), {"a.md": "Edit CLAUDE.md in .claude/skills\n"}, {"a.md": "Edit AGENTS.md in .agents/skills\n"}),
    ],
)
def test_adapted_copies_have_not_drifted(project):
    assert_clean("drifted-mirror", project)
    assert_clean("duplicate-name", project)


def test_copies_tailored_to_each_runtime_may_differ():
    project = {
        ".agents/skills/demo/SKILL.md": skill(body="Call `$demo`.\n\nAsk in the chat.\n"),
        ".claude/skills/demo/SKILL.md": skill(body="Call `/demo`.\n\nAsk with the question tool.\n"),
    }
    assert_finds("drifted-mirror", project, "info")


def described(first, second, names=("first", "second"), header=""):
    return {
        f"skills/{name}/SKILL.md": skill(header, name=name, description=text)
        for name, text in zip(names, (first, second), strict=True)
    }


@pytest.mark.parametrize(
    "second",
    [
        REVIEW,
        REVIEW.replace("problems", "issues"),
        REVIEW.replace("for bugs", "thoroughly for bugs"),
        "Use when asked to review code. Review a pull request for missing tests, style problems and bugs.",
    ],
)
def test_descriptions_too_alike(second):
    assert_finds("similar-description", described(REVIEW, f"«{second}»"), "warning")


@pytest.mark.parametrize(
    "project",
    [
        described(REVIEW, AUDIT),
        described(
            *(f"Sets up {kind} ads. Never for video banner ads." for kind in ("video", "banner")),
            ("video-ads", "banner-ads"),
        ),
        described("Writes a new guide. Not for auditing old pages.", "Audits old pages. Not for writing a new guide."),
        described(REVIEW.replace("pull", "Python pull"), REVIEW.replace("pull", "Kotlin pull")),
        described(REVIEW, REVIEW.replace("style", "security"), ("style-review", "security-review")),
        described(f"{REVIEW} For version 2.", f"{REVIEW} For version 3."),
        described(REVIEW, REVIEW.replace("Use", "Never use")),
        described("Converts a CSV file to JSON.", "Converts a JSON file to CSV."),
        described(REVIEW, REVIEW, header="disable-model-invocation: true"),
        described(REVIEW, REVIEW, ("ann/first", "bob/second")),
        {".claude/skills/a/SKILL.md": skill(name="a"), ".codex/skills/b/SKILL.md": skill(name="b")},
    ],
)
def test_descriptions_that_an_agent_can_tell_apart(project):
    assert_clean("similar-description", project)


VARIANTS = [REVIEW, AUDIT, *(REVIEW.replace("problems", word) for word in ("faults", "Faults", "", "minor slips"))]
FOLDERS = [f"{root}/skills/{name}" for root in (".agents", ".claude") for name in ("one", "two", "o-ne", "four")]
RULES = ("duplicate-name", "similar-name", "similar-description", "drifted-mirror")


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(FOLDERS), st.tuples(st.sampled_from(VARIANTS), st.booleans()), min_size=2))
def test_a_named_skill_has_the_findings_of_a_whole_run(skills):
    project = {
        f"{folder}/SKILL.md": skill(name="one" if is_misnamed else folder.split("/")[-1], description=description)
        for folder, (description, is_misnamed) in skills.items()
    }
    with temporary_project(project) as top:
        whole = check(top, select=RULES)
        for folder in skills:
            touches = [d for d in whole if any(f"{folder}/" in p for p in (d.path, *(r.place.path for r in d.related)))]
            assert check(top, folder, select=RULES) == touches


def related(*entries, title="## Related Skills"):
    body = "\n".join([BODY, title, "", *entries, ""])
    return {"skills/demo/SKILL.md": skill(body=body), "skills/storing-data/SKILL.md": other(name="storing-data")}


@pytest.mark.parametrize("name", ["storing-dta", "storing_data", "store-data", "data-storing", "storign-data"])
@pytest.mark.parametrize("form", ["- **{}** — SQL", "* `{}`: SQL", "1. [{}](#demo)", "- {} - SQL", "| `/{}` | SQL |"])
def test_related_near_miss(name, form):
    assert "`storing-data`" in assert_finds("unknown-related-skill", related(form.format(f"«{name}»")), "info").help


def test_related_fix():
    expected = related("- **storing-data** — SQL")["skills/demo/SKILL.md"]
    assert_fix("unknown-related-skill", related("- **storing-dta** — SQL"), expected, "unsafe")


@pytest.mark.parametrize("name", ["sharing-data", "storing-data-2", "demos"])
def test_related_skill_may_be_installed_elsewhere(name):
    assert_finds("unknown-related-skill", related(f"- **«{name}»** — more", title="**Related skills:**"), "info")


@pytest.mark.parametrize(
    "project",
    [
        related("- **storing-data** — SQL", "  - `nested-point`"),
        related("- [storing-dta](https://example.com/x)", "- **Note**: none", "- `notes.md` has more"),
        related("```", "- **storing-dta** — SQL", "```"),
        related("## Steps", "- **storing-dta** — SQL"),
        related("- **storing-dta** — SQL", "```", title="```\n## Related Skills"),
    ],
)
def test_related_lists_that_are_sound(project):
    assert_clean("unknown-related-skill", project)


def crowd(root, size, header=""):
    return {
        f"{root}/s{n}/SKILL.md": skill(header, name=f"s{n}", description=f"Use for case {n}. " + "word " * 56)
        for n in range(size)
    }


def test_budget_is_one_finding_for_a_root():
    found = assert_finds("catalog-over-budget", crowd(".github/skills", 40), "info")
    assert (found.path, found.targets) == (".github/skills", ("copilot",))


@pytest.mark.parametrize(
    "project",
    [crowd(".github/skills", 37), crowd(".github/skills", 40, "disable-model-invocation: true"), crowd("skills", 40)],
)
def test_within_budget(project):
    assert_clean("catalog-over-budget", project)


@pytest.mark.parametrize(("last", "severity"), [("Ask twice.", "warning"), ("Never ask.", "info")])
def test_copies_that_differ_among_themselves_are_meant_to(last, severity):
    bodies = {".agents": "Ask once.", ".claude": "Ask twice.", ".gemini": last}
    project = {f"{root}/skills/demo/SKILL.md": skill(body=f"{body}\n") for root, body in bodies.items()}
    assert [found.severity for found in lint(project, "drifted-mirror")] == [severity] * 2


def test_nameless_skills_go_by_the_names_of_their_links():
    files = {"kits/a/create/SKILL.md": skill(name=None), "kits/b/create/SKILL.md": other(name=None)}
    links = {f".claude/skills/{kit}-create": Symlink(f"../../kits/{kit}/create") for kit in "ab"}
    assert_clean("duplicate-name", files | links)
    published = {path.removeprefix(".claude/"): Symlink(link.target[3:]) for path, link in links.items()}
    assert_clean("duplicate-name", files | published)
