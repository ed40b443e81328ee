import pytest

from skilllint.checks.references.confidence import FORMS
from skilllint.checks.references.cues import CUES
from tests.support import SKILL, assert_finds, assert_fix, lint, skill

GUIDE = "skills/demo/references/guide.md"
OTHER = {
    "skills/other/SKILL.md": skill(name="other", description="Use for tax."),
    "skills/other/references/rates.md": "Rates.\n",
    "skills/other/scripts/tax.py": "print(1)\n",
}
MARKETPLACE = ".claude-plugin/marketplace.json"


def severities(body, rule="broken-reference", *, name="demo", document="SKILL.md", **more):
    """Check a skill that runs `scripts/count.py`, with `body` in one of its documents."""
    start = f"Start with `python scripts/count.py` and [this]({document}).\n\n"
    files = {"scripts/count.py": "print(1)\n", document: body + "\n"}
    files["SKILL.md"] = skill(name=name, body=start + (body + "\n") * (document == "SKILL.md"))
    project = {f"skills/{name}/{path}": text for path, text in files.items()}
    return [found.severity for found in lint({**project, **OTHER, **more}, rule)]


FORM_CASES = {
    "link": ("[a](gone.md)", "error", "error"),
    "anchored": ("Read `${CLAUDE_SKILL_DIR}/gone.md`.", "error", "info"),
    "own-step": ("Run `python scripts/count.py`, then `python scripts/gone.py`.", "error", "error"),
    "step": ("Run `python assets/gone.py`.", "error", "info"),
    "backslashes": ("Run `python scripts\\count.py`.", "error", "error"),
    "guide": ("Read `references/gone.md`.", "error", "warning"),
    "climbing": ("Read `../gone/SKILL.md`.", "warning", "warning"),
    "data": ("See `references/gone.csv`.", "warning", "info"),
    "input": ("```bash\ncp scripts/gone.json .\n```", "warning", "info"),
    "listed": ("See `assets/gone.json`.", "warning", "info"),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_form_sets_the_severity(form):
    body, in_skill_file, in_guide = FORM_CASES[form]
    assert severities(body) == [in_skill_file]
    assert severities(body, document="references/guide.md") == [in_guide]


# The text with the cue and what is then reported; the text without it and what is then reported.
CUE_CASES = {
    "example": ("One per topic, such as `references/tax.md`.", [], "One is `references/tax.md`.", ["info"]),
    "example label": ("**Good:** `references/tax.md`", [], "**Guide:** `references/tax.md`", ["warning"]),
    "output": ("Save it to `references/tax.md`.", [], "Refer to `references/tax.md`.", ["error"]),
    "may be absent": (
        "If it exists, run:\n- `scripts/gone.py`",
        [],
        "If the tool is missing:\n```bash\npython scripts/gone.py\n```",
        ["error"],
    ),
    "to come": ("[Tax](tax.md) (planned)", ["info"], "[Planned work](tax.md)", ["error"]),
    "another skill's": ("See the vat skill's `references/a.md`.", [], "See this skill's `references/a.md`.", ["error"]),
    "the project's": (
        "In your repository:\n```bash\npython assets/gone.py\n```",
        ["info"],
        "Then:\n```bash\npython assets/gone.py --project-root .\n```",
        ["error"],
    ),
    "only mentioned": ("It all began with `assets/a.json`.", ["info"], "Open `assets/a.json`.", ["warning"]),
    "in brackets": (
        "The vat kit (`references/a.md`) has more.",
        ["info"],
        "Sum them (see `references/a.md`).",
        ["error"],
    ),
    "quoted": ('Say "Read [it](tax.md) now".', ["info"], 'For "tax", read [it](tax.md).', ["error"]),
    "not pointed to": ("- `references/a.md`: rates", ["warning"], "Read `a.md`, `references/a.md`.", ["error"]),
    "list of plans": ("**Future:**\n- `references/a.md`", ["info"], "**Guides:**\n- `references/a.md`", ["warning"]),
    "teaches skills": ("Read `references/tax.md`.", ["info"], "Run `python scripts/gone.py`.", ["error"]),
    "further reading": (
        "## See also\n\n- Read [Rates](../other/references/rates.md)",
        ["info"],
        "## Steps\n\n- Read [Rates](../other/references/rates.md)",
        ["warning"],
    ),
    "skill only mentioned": (
        "For tax there is [other](../other/SKILL.md).",
        ["info"],
        "Read [other](../other/SKILL.md) first.",
        ["warning"],
    ),
}


@pytest.mark.parametrize("cue", CUES)
def test_a_cue_lowers_a_finding(cue):
    with_cue, lowered, without, full = CUE_CASES[cue]
    rule = "reference-outside-skill" if "../other" in with_cue else "broken-reference"
    name = "skill-creator" if cue == "teaches skills" else "demo"
    assert severities(with_cue, rule, name=name) == lowered
    assert severities(without, rule, name=name) == full


@pytest.mark.parametrize("body", ["[a](gone.md)", "Run `python ${CLAUDE_SKILL_DIR}/count.py`."])
@pytest.mark.parametrize(
    ("document", "severity"),
    [
        ("README.md", "info"),
        ("CHANGELOG.md", "info"),
        ("AGENTS.md", "info"),
        ("references/llms-full.md", "info"),
        ("references/kit-upstream/use.md", "info"),
        ("references/queues/README.md", "error"),
        ("references/state.md", "error"),
    ],
)
def test_the_role_of_the_document(body, document, severity):
    assert severities(body, document=document) == [severity]


def test_a_template_and_a_link_for_people():
    assert severities("[a](references/gone.md)", name="template") == ["info"]
    assert severities("[a](../../CONTRIBUTING.md)") == ["info"]
    assert severities("[a](../queues/README.md)") == ["error"]


def test_a_link_to_a_file_that_the_sentence_saves():
    assert severities("Save the report to [report.md](report.md).") == ["info"]
    assert severities("Write it as the [layout](layout.md) says.") == ["error"]


def test_paths_of_another_owner():
    assert severities("From `other`:\n\n- `references/rates.md`") == ["info"]
    assert severities("`references/rates.md` gehört zu other.\n\nRead `references/rates.md`.") == ["info"]
    assert severities("Read `references/rates.md`.") == ["error"]
    assert severities("Ask `other`. Read `references/gone.md`.") == ["error"]
    assert severities("```bash\n#!/bin/sh\npython scripts/gone.py\n```") == []
    assert severities("```powershell\npython scripts\\count.py\n```") == []


def test_a_folder_that_the_install_script_makes():
    body = "Run `bash ${CLAUDE_SKILL_DIR}/engine/start.sh`."
    assert severities(body, **{"skills/demo/scripts/install.sh": 'git clone "$1" engine\n'}) == ["info"]
    assert severities(body, **{"skills/demo/scripts/install.sh": "pip install rich\n"}) == ["error"]


def listing(*plugins):
    entries = ", ".join(f'{{"name": "p{n}", "source": "./", "skills": [{one}]}}' for n, one in enumerate(plugins))
    return {MARKETPLACE: f'{{"name": "kit", "plugins": [{entries}]}}'}


ALL = {"README.md": "npx skills add acme/kit -g\n"}
APART = listing('"./skills/demo"', '"./skills/other"')


@pytest.mark.parametrize(
    ("shipping", "link", "step"),
    [
        ({}, "warning", "warning"),
        ({".claude-plugin/plugin.json": '{"name": "kit"}'}, "info", "info"),
        (listing('"./skills/demo", "./skills/other"'), "info", "info"),
        (APART, "warning", "warning"),
        (ALL, "info", "warning"),
        (ALL | APART, "warning", "warning"),
        ({"README.md": "npx skills add acme/kit --skill demo\n"}, "warning", "warning"),
    ],
)
def test_skills_that_are_shipped_together(shipping, link, step):
    rule = "reference-outside-skill"
    assert severities("Read [it](../other/references/rates.md).", rule, **shipping) == [link]
    assert severities("Run `python ${CLAUDE_SKILL_DIR}/../other/scripts/tax.py`.", rule, **shipping) == [step]


def linking(fragment, headings):
    return {SKILL: skill(body=f"See [it](references/guide.md#{fragment}).\n"), GUIDE: headings + "\n"}


@pytest.mark.parametrize(
    ("stale", "headings", "right"),
    [
        ("r101", "## R101: loops\n## R1012: sums", "r101-loops"),
        ("upload-from-the-client", "## Upload from a client\n## Errors", "upload-from-a-client"),
        ("instalation", "## Installation", "installation"),
    ],
)
def test_an_anchor_with_one_near_heading_is_fixed(stale, headings, right):
    assert_finds("broken-anchor", linking(stale, headings), "info")
    assert_fix("broken-anchor", linking(stale, headings), linking(right, headings)[SKILL], "unsafe")


@pytest.mark.parametrize(
    ("stale", "headings", "severity"),
    [
        ("sums", "## Totals", "warning"),
        ("step-3", "## Step 2", "warning"),
        ("usage", "```bash\n# usage\n```", "info"),
        ("error-codes", "## Faults\n\nThe error codes are these.", "info"),
        ("usage", "Sample:\n\n```markdown\n## Usage\n```", "info"),
        ("setup", "## Setup on Linux\n## Setup on macOS", "info"),
    ],
)
def test_an_anchor_without_a_fix(stale, headings, severity):
    assert assert_finds("broken-anchor", linking(stale, headings), severity).fix is None


def test_an_anchor_in_its_own_file_or_in_a_compiled_copy():
    assert severities("- [Sums](#sums)", "broken-anchor") == ["info"]
    assert severities("[Sums](SKILL.md#sums)", "broken-anchor", document="AGENTS.md") == ["info"]


def test_a_miscased_path_in_a_loop_over_other_folders():
    body = '```bash\nfor skill_dir in *; do cat "$skill_dir/skill.md"; done\n```'
    assert severities(body, "miscased-reference") == ["info"]


@pytest.mark.parametrize(
    ("body", "document", "severity"),
    [
        ("The rates are also in [rates](../other/references/rates.md).", "SKILL.md", "info"),
        ("A sibling of [other](../other/SKILL.md): read that one for tax.", "SKILL.md", "info"),
        ("Load [rates](../other/references/rates.md).", "SKILL.md", "warning"),
        ("Go to [rates](../other/references/rates.md) first.", "SKILL.md", "warning"),
        ("Round down (see [why](../../docs/why.md)).", "SKILL.md", "info"),
        ("Round down (as agreed in [a](a.md) and [why](../../docs/why.md)).", "SKILL.md", "info"),
        ("Load the reasons ([why](../../docs/why.md)).", "SKILL.md", "warning"),
        ("This grew out of [the notes](../../docs/).", "SKILL.md", "info"),
        ("Read all of [the notes](../../docs/).", "SKILL.md", "warning"),
        ("For taxes first and fees second: [other](../other/SKILL.md)", "SKILL.md", "info"),
        ("Round down. [ADR 3](../../docs/adr/3.md) has the reasons.", "SKILL.md", "info"),
        ("Follow [ADR 3](../../docs/adr/3.md).", "SKILL.md", "warning"),
        ("Round as in [why](../../docs/why.md).", "SKILL.md", "warning"),
        ("```sh\ncat ../../docs/why.md\n```", "guide.md", "info"),
        ("```sh\ncat ../../docs/why.md\n```", "SKILL.md", "warning"),
        ("```sh\npython ../other/scripts/tax.py\n```", "guide.md", "warning"),
    ],
)
def test_a_file_outside_is_needed_or_only_cited(body, document, severity):
    files = {"docs/why.md": "Why.\n", "docs/adr/3.md": "Why.\n"}
    assert severities(body, "reference-outside-skill", document=document, **files) == [severity]


def test_a_stale_anchor_into_the_skill_file_is_info():
    assert severities("See [sums](SKILL.md#sums).", "broken-anchor", document="guide.md") == ["info"]


@pytest.mark.parametrize(
    "body",
    [
        "Read `references/class-XX.md`.",
        "支持文件（如 `references/tax.md`）会被丢弃。",
        "```bash\npowershell -File scripts\\setup.ps1\n```",
    ],
)
def test_a_pattern_an_example_and_a_windows_script_are_sound(body):
    assert severities(body, **{"skills/demo/scripts/setup.ps1": "ls\n"}) == []


@pytest.mark.parametrize("name", ["plugin-creator", "skill-lint"])
def test_a_skill_about_skills_names_files_of_others(name):
    assert severities("Read `references/tax.md`.", name=name) == ["info"]


def test_further_reading_outside_any_skill_is_info():
    body = "## See also\n\n- [Why](../../docs/why.md)"
    assert severities(body, "reference-outside-skill", **{"docs/why.md": "Why.\n"}) == ["info"]


def test_the_finding_points_at_the_outside_file_that_is_needed():
    body = "It pairs with [other](../other/SKILL.md).\n\nFollow [this](«../../docs/why.md»).\n"
    assert_finds("reference-outside-skill", {SKILL: skill(body=body), "docs/why.md": "Why.\n", **OTHER}, "warning")


@pytest.mark.parametrize(("name", "severity"), [("rates", "info"), ("gone", "error")])
def test_a_file_cited_from_another_skill(name, severity):
    assert severities(f"Read `references/{name}.md` (`skills/other/SKILL.md:9`).") == [severity]


@pytest.mark.parametrize(("name", "expected"), [("sum", ["info"]), ("gone", ["error"])])
def test_a_path_from_the_top_that_repeats_the_skills_name(name, expected):
    folder = "skills/demo/skills/demo"
    body = f"Run `python {folder}/scripts/{name}.py`."
    files = {f"{folder}/SKILL.md": skill(body=body), f"{folder}/scripts/sum.py": "print(1)\n"}
    assert [found.severity for found in lint(files, "broken-reference")] == expected


def test_a_guide_named_in_passing():
    shipped = {GUIDE: "Steps.\n"}
    assert severities("Read `references/guide.md`. It grew out of `references/old.md`.", **shipped) == ["info"]
    assert severities("Read `references/guide.md`. Then read `references/old.md`.", **shipped) == ["error"]
    assert severities("- `references/old.md`", document="references/guide.md") == ["info"]


def test_a_link_in_a_document_that_only_the_readme_leads_to():
    results = {"skills/demo/results.md": "[Cases](cases.json)\n"}
    assert severities("[Results](results.md)", document="README.md", **results) == ["info"]
    assert severities("[Results](results.md)", document="guide.md", **results) == ["error"]


def test_a_link_that_heads_the_pages_of_a_saved_site():
    def of(folders):
        pages = {f"skills/demo/{folder}/page.md": "[Index](./index.md)\n" for folder in folders}
        return set(severities(" ".join(f"[a]({folder}/page.md)" for folder in folders), **pages))

    assert of("abcd") == {"info"}
    assert of("ab") == {"error"}


def test_a_file_that_the_repository_ignores_by_a_path_from_its_top():
    files = {"demo/SKILL.md": skill(body="Read `references/own.md`.\n")}
    assert lint(files | {".gitignore": "demo/references/own.md\n"}, "broken-reference") == []
    assert lint(files | {".gitignore": "mydemo/references/own.md\n"}, "broken-reference") != []


def test_a_capital_that_starts_a_sentence_is_no_other_file():
    assert severities("Rates.json holds them.", "miscased-reference", **{"skills/demo/rates.json": "{}"}) == ["info"]
    assert severities("Use `Rates.json`.", "miscased-reference", **{"skills/demo/rates.json": "{}"}) == ["warning"]


@pytest.mark.parametrize("path", ["references/gone.md", "references/gone.csv", "${CLAUDE_SKILL_DIR}/gone.md"])
def test_a_path_is_shown_only_if_it_is_listed_or_pointed_to(path):
    assert severities(f"The method grew out of `{path}`.") == ["info"]
    for body in (f"Read `{path}`.", f"- `{path}`: the rates", f"- **Rates**: `{path}`", f"**Rates:** `{path}`"):
        assert severities(body) in (["warning"], ["error"])


def test_a_path_in_words_that_are_quoted():
    assert severities('Tell the user "Now read `${CLAUDE_SKILL_DIR}/plan.md`".') == ["info"]


def test_a_step_in_a_document_that_only_the_readme_leads_to():
    plan = {"skills/demo/plan.md": "Run `python ${CLAUDE_SKILL_DIR}/scripts/gone.py`.\n"}
    assert severities("[Plan](plan.md)", document="README.md", **plan) == ["info"]
    assert severities("[Plan](plan.md)", document="guide.md", **plan) == ["error"]


def test_a_link_into_a_hidden_folder_of_the_project():
    body = "Fill in [the form](.github/form.md)."
    assert severities(body) == ["info"]
    assert severities(body, **{"skills/demo/.github/other.md": "Other.\n"}) == ["error"]


@pytest.mark.parametrize(
    ("body", "severity"),
    [
        ("Totals are rounded, as decided in [record 4](../../docs/4.md).", "info"),
        ("The tests compare with [a sample](../golden/sums.json).", "info"),
        ("Read [record 4](../../docs/4.md).", "error"),
        ("- [Record 4](../../docs/4.md)", "error"),
        ("Totals are rounded, as in [the rules](../other/references/gone.md).", "error"),
        ("Totals are rounded, as in [the rules](docs/rules.md).", "error"),
    ],
)
def test_a_link_that_only_cites_a_file_of_the_repository(body, severity):
    assert severities(body) == [severity]


def test_a_guide_runs_the_script_of_another_skill():
    body = "Run `python scripts/count.py`, then `python scripts/tax.py`."
    assert severities(body, document="guide.md") == ["info"]
    assert severities(body) == ["error"]


@pytest.mark.parametrize(
    "body",
    [
        "The flags are in `references/gone.md`.",
        "Apply the rules of `references/gone.md`.",
        "1. Copy `assets/gone.docx` to the output folder.",
        "| Topic | File |\n|---|---|\n| Charts | `references/gone.md` |",
    ],
)
def test_other_ways_to_send_the_agent_to_a_file(body):
    assert severities(body) in (["error"], ["warning"])


def test_a_script_that_is_run_in_another_folder():
    assert severities("```sh\ncd ~/agent/skills/mail && python scripts/send.py\n```") == ["info"]
    assert severities("```sh\ncd ~/agent/skills/demo && python scripts/send.py\n```") == ["error"]


def test_a_miscased_name_that_the_text_does_not_point_to():
    files = {"skills/demo/forms.md": "Forms.\n"}
    assert severities("A skill may hold files named FORMS.md.", "miscased-reference", **files) == ["info"]
    assert severities("To fill one in, read FORMS.md.", "miscased-reference", **files) == ["warning"]
