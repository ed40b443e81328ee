import pytest

from tests.support import SKILL, Symlink, assert_clean, assert_finds, assert_fix, lint, problems, skill

GUIDE = "skills/demo/references/guide.md"
BUNDLE = {GUIDE: "# Guide\n\n## Set-up & use\n", "skills/demo/scripts/count.py": "#!/usr/bin/env python3\nprint(1)\n"}
LOCAL = ".claude/skills/demo/SKILL.md"


def project(body, **more):
    return {SKILL: skill(body=body + "\n"), **BUNDLE, **more}


@pytest.mark.parametrize(
    "body",
    [
        "See [it](«references/gone.md»).",
        'See [it](«references/gone.md»#part "title").',
        "See [it](<«references/gone too.md»>).",
        "é😀 ![chart](«assets/chart.png»)",
        "[![badge](https://example.com/b.svg)](«gone.md»)",
        "See [it][1].\n\n[1]: «references/gone.md»",
        '<img width="9" src="«assets/chart.png»">',
        "| a |\n|---|\n| [it](«gone.md») |",
        "```bash\nls\n```\n[it](«gone.md»)",
        "- item\n\n  ```\n  x\n  ```\n\n    [it](«gone.md»)",
        "Read `«references/gone.md»` first.",
        "See «references/gone.md» for more.",
        "Run `python3 «scripts/gone.py» data.csv`.",
        "```bash\nuv run --with rich «scripts/gone.py»\n```",
        "```bash\n«./scripts/gone» --all\n```",
        'Run `bash "«${CLAUDE_SKILL_DIR}/scripts/gone.sh»"`.',
        "Run `node «{baseDir}/gone.js»`.",
        "Run `python «~/.claude/skills/demo/scripts/gone.py»`.",
        "Run `python «scripts\\count.py»`.",
        "See [it](«references\\guide.md»).",
        "See [it](«/references/guide.md»).",
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_missing_file_is_an_error(body, newline):
    assert_finds("broken-reference", {**BUNDLE, SKILL: skill(body=body + "\n").replace("\n", newline)}, "error")


def test_deleting_the_only_script_is_an_error():
    assert_finds("broken-reference", skill(body="Run `python «scripts/count.py»`.\n"), "error")


@pytest.mark.parametrize(
    "body",
    [
        "[a](references/guide.md) [b](./references/guide.md?raw=1) [c](references/) [d](scripts/count.py:12)",
        "[a](https://example.com/a.md) [b](mailto:a@example.com) [c](/docs/a.md) [d](www.example.com/a.html)",
        "[a](url) [b](path/to/file.md) [c]({{ page }}.md) [d](<name>.md) [e](#)",
        "Write `[a](gone.md)`, or call `kernel[grid](x.y)`.",
        "\\[a](gone.md) and a](gone.md)",
        "<!-- [a](gone.md) `references/gone.md` -->",
        "Sample:\n\n    [a](gone.md)",
        "````markdown\n```\n[a](gone.md)\n```\n````",
        "```markdown\n```bash\npython scripts/gone.py\n```\n[a](gone.md)\n```",
        "> ```\n> [a](gone.md)\n> ```",
        "```python\nopen('references/gone.md')\n```",
        "```\ndemo/\n├── references/gone.md\n```",
        "Run `count.py`, as `guide.md` says.",
        "Read `references/*.md`, `references/<topic>.md` or `references/{lang}.md`.",
        "Edit `src/app.ts` and `docs/setup.md`.",
        "In your project, run `python scripts/migrate.py`.",
        "```bash\ngit clone https://example.com/app && cd app\npython scripts/migrate.py\n```",
        "Save the notes to `references/notes.md`.\n\nLater, read `references/notes.md`.",
        "Split it by topic, for example `references/finance.md`.",
        "If `references/team.md` exists, read it.",
        "See the search skill's `references/ranking.md`.",
        "Keep the state in `${CLAUDE_SKILL_DIR}/state.json`.",
        "Look at other scripts/tools too.",
        "[^1]: gone.md",
        "[Delays in jobs](#delays-in-jobs)",
        "Add it to your `GUIDE.md`.",
        "`render` ships a client (`references/client.md`).",
        "If a guide exists, load it:\n- `references/go.md` for Go\n- `references/ruby.md` for Ruby",
        "细节放到 references/。SKILL.md 要短。",
        "## Backends (beta) [¶](#backends)",
        "Run `python SCRIPTS/count.py`, where SCRIPTS is the folder of scripts.",
        "Then write a summary under\n`references/summary.md` and stop.",
        "Use the `search` skill (its profile is `references/ranking.md`).",
    ],
)
def test_what_is_no_broken_reference(body):
    assert problems(project(body)) == []


def test_escaped_and_accented_names_resolve():
    files = {"skills/demo/my notes.md": "Notes.\n", "skills/demo/café.md": "Menu.\n"}
    assert lint(project("[a](my%20notes.md) [b](<my notes.md>) [c](caf%C3%A9.md)", **files), "broken-reference") == []


def test_a_bare_script_may_be_the_users_own():
    assert_finds("broken-reference", skill(body="The entry point is `scripts/train/main.py`.\n"), "info")
    assert_finds("broken-reference", skill(body="- `scripts/count.py`: counts rows\n"), "warning")


def test_a_project_skill_may_name_the_projects_files():
    body = "Run `python scripts/build.py`; see [a](docs/a.md) and [b](../../../docs/a.md).\n"
    assert problems({LOCAL: skill(body=body), "scripts/build.py": "print(1)\n", "docs/a.md": "A\n"}) == []


def test_plugin_root_resolves():
    body = "Run `python ${CLAUDE_PLUGIN_ROOT}/tools/a.py` and `python «${CLAUDE_PLUGIN_ROOT}/tools/b.py»`.\n"
    files = {SKILL: skill(body=body), ".claude-plugin/plugin.json": '{"name": "demo"}', "tools/a.py": ""}
    assert_finds("broken-reference", files)
    assert_clean("reference-outside-skill", files)


def test_a_file_that_each_user_makes_is_not_missing():
    body = "Read `references/team.md`."
    assert problems(project(body, **{".gitignore": "skills/demo/references/team.md\n"})) == []
    assert problems(project(body, **{".gitignore": "team.md\n"})) == ["broken-reference"]


def test_a_path_from_the_wrong_root():
    plugin = {".claude-plugin/plugin.json": '{"name": "demo"}'}
    assert_finds("broken-reference", project("Run `python ${CLAUDE_PLUGIN_ROOT}/scripts/count.py`.", **plugin), "error")
    renamed = {LOCAL: skill(body="Run `sh .claude/skills/old/go.sh`.\n"), ".claude/skills/demo/go.sh": "ls\n"}
    assert_finds("broken-reference", renamed, "error")


def test_only_markdown_that_the_skill_leads_to_is_checked():
    files = {GUIDE: "[a](«gone.md») [b](scripts/count.py)\n", "skills/demo/notes.md": "[a](gone.md)\n"}
    files["skills/demo/assets/page.md"] = "[a](gone.md)\n"
    assert_finds("broken-reference", project("Read `references/guide.md`, then copy `assets/page.md`.", **files))
    assert_finds("broken-reference", project("Read `references/<topic>.md`.", **files))


def test_one_move_is_one_finding_and_one_fix():
    files = {"skills/demo/references/more.md": "More.\n"}
    moved = project("[a](«docs/guide.md»#guide)\n[b](docs/more.md)", **files)
    found = assert_finds("broken-reference", moved)
    assert (found.help, len(found.related)) == ("did you mean `references/guide.md`?", 1)
    mended = skill(body="[a](references/guide.md#guide)\n[b](references/more.md)\n")
    assert_fix("broken-reference", moved, mended, "unsafe")


@pytest.mark.parametrize("folder", ["references", "gone/away", "../gone"])
@pytest.mark.parametrize(("files", "findings"), [(6, 1), (25, 3)])
def test_each_missing_file_is_named(folder, files, findings):
    paths = [f"{folder}/part-{number}.md" for number in range(files)]
    found = lint(project("\n".join(f"Read [it]({path})." for path in paths), **{".gitignore": ""}), "broken-reference")
    assert len(found) == findings
    assert [path for path in paths if not any(f"`{path}`" in one.message for one in found)] == []


@pytest.mark.parametrize(
    "body",
    [
        "```bash\npython scripts/tools/count.py\n```",
        "Copy the scripts into the project.\n\n## Use\n\nRun `python assets/count.py`.",
        "```bash\ncp scripts/count.py assets/\n```\n\n## Use\n\nRun `python assets/count.py`.",
    ],
)
def test_the_path_of_a_copy_in_the_project_is_not_rewritten(body):
    assert assert_finds("broken-reference", project(body)).fix is None


def test_the_path_of_a_moved_script_is_rewritten():
    assert_fix(
        "broken-reference", project("Run `python assets/count.py`."), skill(body="Run `python scripts/count.py`.\n")
    )


@pytest.mark.parametrize(
    "text", ['```bash\nfor skill_dir in *; do cat "$skill_dir/skill.md"; done\n```', "See GUIDE.md."]
)
def test_respelling_what_may_be_another_file_is_unsafe(text):
    files = project("See references/guide.md.", **{GUIDE: text + "\n"})
    assert assert_finds("miscased-reference", files).fix.safety == "unsafe"


def test_likely_file():
    assert "references/guide.md" in assert_finds("broken-reference", project("[a](references/giude.md)")).help
    neighbour = {"skills/other/SKILL.md": skill(name="other")}
    found = assert_finds("broken-reference", project("[a](../../tools/other/SKILL.md)", **neighbour))
    assert "`../other/SKILL.md`" in found.help


@pytest.mark.parametrize(
    ("written", "right"),
    [
        ("[a](References/GUIDE.md#guide)", "[a](references/guide.md#guide)"),
        ("`python {baseDir}/scripts/Count.py`", "`python {baseDir}/scripts/count.py`"),
        ("[a](MY%20notes.md)", "[a](my%20notes.md)"),
        ("Read FORMS.md, and then FORMS.md again.", "Read forms.md, and then forms.md again."),
    ],
)
def test_letter_case_is_fixed(written, right):
    files = project(written, **{"skills/demo/my notes.md": "Notes.\n", "skills/demo/forms.md": "Forms.\n"})
    assert problems(files) == ["miscased-reference"]
    assert_fix("miscased-reference", files, skill(body=right + "\n"), "safe")


def test_letter_case_of_a_namesake_is_no_fault():
    files = {"skills/demo/readme.md": "Hello.\n", "skills/demo/forms.md": "Forms.\n"}
    assert_clean("miscased-reference", project("Update `README.md`. [FORMS.md](forms.md) `GUIDE.md`", **files))


@pytest.mark.parametrize(
    ("target", "fragment"),
    [
        ("## Set-up & use", "set-up--use"),
        ("## 🚀 Start", "-start"),
        ("## The `run` [step](https://example.com)", "the-run-step"),
        ("## Größe", "gr%C3%B6%C3%9Fe"),
        ("## Use\n## Use", "use-1"),
        ("Use\n---", "use"),
        ('<a name="here"></a>', "here"),
        ("## Title {#custom}", "custom"),
        ("Text.", "L1-L2"),
    ],
)
def test_sound_anchor(target, fragment):
    assert_clean("broken-anchor", project(f"[a](references/guide.md#{fragment})", **{GUIDE: target + "\n"}))


def test_dead_anchor():
    found = assert_finds("broken-anchor", project("[a](«references/guide.md#setup-and-use»)"))
    assert found.help == "did you mean `#set-up--use`?"
    assert_finds("broken-anchor", project("[a](«#usage»)\n\n```bash\n# usage\n```"))
    assert "name-demo" not in assert_finds("broken-anchor", project("[a](«#name-demo»)")).help
    assert_clean("broken-anchor", project("[a](scripts/count.py#main) `[b](#usage)`"))


def test_a_published_skill_must_stand_alone():
    files = {"docs/tone.md": "Short.\n", "skills/other/SKILL.md": skill(name="other", description="Use for tax.")}
    body = "[a](«../../docs/tone.md») `../other/SKILL.md` [c](../demo/references/guide.md)"
    assert len(assert_finds("reference-outside-skill", project(body, **files)).related) == 1
    assert problems(project("Follow the project's `docs/tone.md`.", **files)) == []


@pytest.mark.parametrize(
    ("target", "severity"),
    [("gone.md", "error"), ("shared.md", "error"), ("../../../outside.md", "error"), ("../../docs/a.md", "warning")],
)
def test_a_bad_symlink_is_reported_once(target, severity):
    files = project("[a](shared.md)", **{"skills/demo/shared.md": Symlink(target), "docs/a.md": "A\n"})
    assert_finds("broken-symlink", files, severity)
    assert problems(files) == ["broken-symlink"]


def test_sound_symlinks():
    assert problems(project("[a](a.md)", **{"skills/demo/a.md": Symlink("references/guide.md")})) == []
    link = {".claude/skills/demo/a.md": Symlink("../../../docs/a.md"), "docs/a.md": "A\n"}
    assert problems({LOCAL: skill(body="[a](a.md)\n"), **link}) == []


def test_unreferenced_files_are_one_finding():
    found = assert_finds("unreferenced-file", project("Count the rows."), "info")
    assert (found.path, len(found.related)) == (GUIDE, 1)


def test_files_that_are_led_to_indirectly():
    files = {
        "skills/demo/scripts/count.py": "import rows\n",
        "skills/demo/scripts/rows.py": "ROWS = 1\n",
        "skills/demo/LICENSE.txt": "MIT\n",
        "skills/demo/agents/openai.yaml": "a: b\n",
    }
    assert_clean("unreferenced-file", project("Run `python count.py`. The guides are in `references/`.", **files))


@pytest.mark.parametrize(
    ("body", "severity"), [("Read `«reference/guide.md»`.", "warning"), ("Run `python «script/count.py»`.", "error")]
)
def test_a_folder_in_the_wrong_number(body, severity):
    assert "did you mean" in assert_finds("broken-reference", project(body), severity).help


def test_a_text_on_writing_plugins_names_other_plugins_files():
    body = "List it in `hooks.json`, then try `bash ${CLAUDE_PLUGIN_ROOT}/lib/check.sh`."
    assert problems(project(body, **{".claude-plugin/plugin.json": '{"name": "demo"}'})) == []


def test_the_skill_folder_may_be_the_outer_skills():
    inner = skill(
        name="inner", description="Counts rows. Use when asked.", body="Run `python $SKILL_DIR/scripts/count.py`.\n"
    )
    assert_clean("broken-reference", project("Go.", **{"skills/demo/inner/SKILL.md": inner}))


def test_a_link_may_leave_a_plugins_skill_but_not_the_plugin():
    body = "[a](../../shared.md) [b](«../../../../docs/b.md»)\n"
    files = {"plugins/kit/.claude-plugin/plugin.json": '{"name": "kit"}', "plugins/kit/shared.md": "A\n"}
    files |= {"docs/b.md": "B\n", f"plugins/kit/{SKILL}": skill(body=body), ".gitignore": ""}
    assert "outside the plugin" in assert_finds("reference-outside-skill", files, "warning").message


def test_a_long_path_is_cut_at_a_folder():
    found = assert_finds("broken-reference", project(f"[a](references/{'deep-folder/' * 6}gone.md)"))
    assert found.message.startswith("`.../deep-folder/")


def test_a_file_of_a_neighbour_that_the_sentence_names():
    other = {"skills/row-store/references/cli.md": "Flags.\n"}
    assert_clean("broken-reference", project("`row-store` keeps them; `references/cli.md` lists its flags.", **other))
    assert_finds("broken-reference", project("Read `«references/cli.md»` for the flags.", **other))


def test_a_readme_may_link_into_the_repository():
    files = {"skills/demo/README.md": "[Terms](../../TERMS.md)\n", "TERMS.md": "Terms.\n"}
    assert_clean("reference-outside-skill", project("See [more](README.md).", **files))


def test_a_skill_two_deep_may_link_into_the_outermost():
    inner = {"skills/demo/a/SKILL.md": skill(name="a")}
    inner["skills/demo/a/b/SKILL.md"] = skill(name="b", body="[g](../../references/guide.md)\n")
    assert_clean("reference-outside-skill", project("Go.", **inner))


def test_a_skill_on_writing_skills_names_other_skills_files():
    body = "Relative paths are allowed: `«references/guide.md»`.\n"
    assert_finds("broken-reference", {"skills/skill-creator/SKILL.md": skill(name="skill-creator", body=body)}, "info")


def test_a_codex_plugins_skill_may_link_inside_the_plugin():
    files = {"plugins/kit/.codex-plugin/plugin.json": '{"name": "kit"}', "plugins/kit/shared.md": "A\n"}
    files |= {f"plugins/kit/{SKILL}": skill(body="[a](../../shared.md)\n"), ".gitignore": ""}
    assert_finds("reference-outside-skill", files, "info")


@pytest.mark.parametrize(
    "body",
    [
        'For "slow query", read `«references/gone.md»` and "retry".',
        "- `«references/gone.md»` → the flags",
        "Run `cat «references/gone.md»`.",
    ],
)
def test_a_path_beside_quotes_or_an_arrow_is_still_needed(body):
    assert assert_finds("broken-reference", project(body)).severity != "info"


def test_a_script_where_only_the_repository_has_scripts():
    files = {SKILL: skill(body="Run `bash «scripts/sync.sh»`.\n"), ".gitignore": ""}
    assert_finds("broken-reference", files, "error")
    assert_finds("broken-reference", {**files, "scripts/build.sh": "ls\n"}, "error")
    files[SKILL] = skill(body="Run `poetry run python «scripts/sync.py»`.\n")
    assert_finds("broken-reference", {**files, "scripts/build.sh": "ls\n"}, "info")


@pytest.mark.parametrize(
    ("lead", "severity"),
    [("", "info"), ("`cd trainer`\n\n", "info"), ("`cd out`, `python scripts/count.py`\n\n", "error")],
)
def test_a_script_in_a_guide_is_the_skills_if_the_guide_names_others_of_that_folder(lead, severity):
    guide = {GUIDE: f"{lead}Run `python «scripts/train.py»`.\n"}
    assert_finds(
        "broken-reference", project("See references/guide.md, run `python scripts/count.py`.", **guide), severity
    )


def test_a_guide_to_writing_skills_runs_other_skills_scripts():
    body = "See references/guide.md, run `python scripts/count.py`.\n"
    files = {"SKILL.md": skill(name="skill-creator", body=body), "scripts/count.py": "print(1)\n"}
    files["references/guide.md"] = "Run `python «scripts/fill.py»`.\n"
    assert_finds("broken-reference", {f"skills/skill-creator/{name}": text for name, text in files.items()}, "info")


def test_an_id_in_a_link_is_a_placeholder():
    assert_clean("broken-reference", project("[spec](../specs/TASK-ID.md)"))


@pytest.mark.parametrize(("target", "severity"), [("../../shared.md", "info"), ("../../../../shared.md", "warning")])
def test_a_link_in_a_plugin_for_several_runtimes(target, severity):
    files = {f"plugins/kit/.{runtime}-plugin/plugin.json": '{"name": "kit"}' for runtime in ("claude", "codex")}
    files |= {"plugins/kit/shared.md": "A\n", "shared.md": "A\n", ".gitignore": ""}
    assert_finds(
        "reference-outside-skill", {**files, f"plugins/kit/{SKILL}": skill(body=f"[a](«{target}»)\n")}, severity
    )


def test_a_dead_link_in_a_root_that_is_a_skill_is_reported_once():
    files = {"skills/SKILL.md": skill(name="skills"), SKILL: skill(), "skills/gone": Symlink("../nowhere")}
    assert [rule for rule in problems(files) if rule.startswith("broken-")] == ["broken-skill-link"]


def test_the_project_of_a_plugins_skill_is_the_users():
    files = {"kit/.claude-plugin/plugin.json": '{"name": "kit"}', ".gitignore": ""}
    body = "Run `bash ${CLAUDE_PROJECT_DIR}/.claude/hooks/end.sh`.\n"
    assert_clean("broken-reference", {**files, f"kit/{SKILL}": skill(body=body)})
    assert_finds("broken-reference", {LOCAL: skill(body=body)}, "warning")


def test_a_miscased_bare_name_in_a_subfolder_may_be_the_users_file():
    files = project("See references/guide.md.", **{GUIDE: "Keep «GUIDE.md» short.\n"})
    assert_finds("miscased-reference", files, "info")


def test_a_link_in_a_plugin_that_only_its_marketplace_describes():
    files = {"plugins/kit/shared.md": "A\n", f"plugins/kit/{SKILL}": skill(body="[a](«../../shared.md»)\n")}
    assert_finds("reference-outside-skill", {**files, ".gitignore": ""}, "warning")
    files[".claude-plugin/marketplace.json"] = '{"plugins": [{"name": "kit", "source": "./plugins/kit"}]}'
    assert_finds("reference-outside-skill", {**files, ".gitignore": ""}, "info")


@pytest.mark.parametrize(
    ("path", "severity"), [("../.site/img/a.png", "info"), ("../assets/a.png", "error"), ("a.png", "error")]
)
def test_a_picture_of_a_page_saved_from_a_site(path, severity):
    assert_finds("broken-reference", project("See references/guide.md.", **{GUIDE: f"![a](«{path}»)\n"}), severity)
