"""A project whose skills lean on each other, and random edits of every kind to it or to any other."""

import os
import shutil
import subprocess
import zipfile
from pathlib import Path

NAMES = ("alpha", "bravo", "charlie", "delta", "echo")
ROOTS = ("skills", ".claude/skills", "plugins/kit/skills")
_SUBJECTS = ("weather maps", "tax forms", "photo albums", "train times", "garden plans")
_LINES = (
    "See [the guide](../{name}/references/guide.md#setup).",
    "See [its steps](../{name}/SKILL.md#steps).",
    "Read `references/guide.md` and [notes](notes.md).",
    "Run `./scripts/run.sh` first.",
    "```bash\npython scripts/tool.py --fast\n```",
    "```bash\npython ../{name}/scripts/tool.py --slow\n```",
    "Run `python scripts/lost.py`.",
    "## Related Skills\n\n- `{name}`\n- `{name}s`",
    "Call the `/{name}` skill with Skill({name}).",
    "## Steps",
    "See [the shared page](../../shared/page.md#usage).",
    "<!-- skilllint: ignore-file[broken-reference] -->",
)
_TOOL = (
    "import argparse\np = argparse.ArgumentParser()\np.add_argument('--{flag}', action='store_true')\np.parse_args()\n"
)
_SHARING = (
    "import sys\nfrom pathlib import Path\nsys.path.insert(0, str(Path(__file__).parents[3] / 'shared'))\n"
    "from common import helper\n"
)
_BUNDLED = {
    "references/guide.md": ("# Setup\n", "# Other\n", "# Setup\r\n[x](gone.md)\r\n"),
    "references/Guide.md": ("# Twin\n",),
    "notes.md": ("Notes\n", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n"),
    "scripts/run.sh": ("#!/bin/bash\necho hi\n", "#!/bin/bash\nif true; then\n", "#!/bin/bash\r\necho hi\r\n"),
    "scripts/tool.py": (_TOOL.format(flag="fast"), _TOOL.format(flag="slow"), _SHARING, "import near\n", "def (:\n"),
    "scripts/near.py": ("x = 1\n",),
    "scripts/lost.py": ("print(1)\n",),
    "skilllint.toml": ('ignore = ["broken-reference"]\n', "strict = true\n"),
    ".gitignore": ("notes.md\n", "scripts/\n"),
    "inner/SKILL.md": ("---\nname: inner\ndescription: Does inner work. Use when asked.\n---\n",),
}
_SHARED = {
    "shared/page.md": ("# Usage\n", "# Using\n"),
    "shared/common.py": ("def helper(): ...\n", "def helped(): ...\n"),
    ".gitignore": ("guide.md\n", "bravo/\n", "*.py\n", "shared/\n"),
    ".git/info/exclude": ("", "run.sh\n", "delta\n"),
    ".gitattributes": ("* text eol=crlf\n", "*.sh export-ignore\n", "*.md filter=lfs\n"),
    "skilllint.toml": ('exclude = ["notes.md", "echo"]\n', 'targets = ["codex"]\n', "strict = true\n", "what = 1\n"),
    "skills/skilllint.toml": ('ignore = ["broken-anchor"]\n',),
    "pyproject.toml": ('[project]\ndependencies = ["agno"]\n', "[tool.skilllint]\nstrict = true\n"),
    "package.json": ('{"name": "kit", "files": ["skills/alpha"]}', '{"name": "kit", "private": true}'),
    "plugins/kit/.claude-plugin/plugin.json": ('{"name": "kit"}', '{"name": "kit", "skills": ["./skills/alpha"]}', "{"),
    ".claude-plugin/marketplace.json": tuple(
        f'{{"name": "m", "owner": {{"name": "o"}}, "plugins": [{{"name": "kit", "source": "./{source}"}}]}}'
        for source in ("plugins/kit", "plugins/kat", "")
    ),
    ".claude/skills/loose.md": ("---\nname: loose\ndescription: A lone file.\n---\n", "Plain text\n"),
}
_OUTER = {
    "other.txt": "Nothing\n",
    "notes.md": "Notes\n",
    "scripts/lost.py": "print(1)\n",
    "near.py": "x = 1\n",
    "shared/page.md": "# Using\n",
    "requirements-dev.txt": "near\nagno\n",
    "Skill.md": "---\nname: outer\ndescription: Does outer work. Use when asked.\n---\n",
    "commands/alphas.md": "A command\n",
    ".claude-plugin/plugin.json": '{"name": "outer"}',
    ".codex-plugin/plugin.json": '{"name": "outer"}',
}


def git(*arguments):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    subprocess.run(["git", *identity, *arguments], capture_output=True, check=False)


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def skill_text(name, body="", subject=None, extra=""):
    subject = subject or _SUBJECTS[len(name) % len(_SUBJECTS)]
    return f"---\nname: {name}\ndescription: Sorts {subject}. Use when asked about {subject}.\n{extra}---\n\n{body}\n"


def _random_skill(name, random):
    body = "\n\n".join(line.format(name=random.choice(NAMES)) for line in random.sample(_LINES, 5))
    extra = random.choice(["", "", "disable-model-invocation: true\n"])
    return skill_text(random.choice([name] * 5 + [*NAMES[:2]]), body, random.choice(_SUBJECTS), extra)


def make_project(random):
    git("init", "-q")
    for root in ROOTS:
        for name in random.sample(NAMES, 3):
            write(f"{root}/{name}/SKILL.md", _random_skill(name, random))
            for file in ("references/guide.md", "scripts/run.sh", "scripts/tool.py"):
                write(f"{root}/{name}/{file}", random.choice(_BUNDLED[file]))
    for file in ("shared/page.md", "shared/common.py", "plugins/kit/.claude-plugin/plugin.json"):
        write(file, _SHARED[file][0])
    git("add", "-A")


def _files():
    found = []
    for folder, folders, names in os.walk("."):
        folders[:] = [name for name in folders if name != ".git"]
        found += (Path(folder, name) for name in names if not Path(folder, name).is_symlink())
    return sorted(found)


def _skill(random):
    return random.choice([file.parent for file in _files() if file.name == "SKILL.md"] or [Path("skills/alpha")])


def _same_size_and_time(random):
    file = random.choice(_files())
    before, data = file.stat(), file.read_bytes()
    pairs = [(b"Setup", b"Satup"), (b"Steps", b"Stops"), (b"fast", b"slow"), (b"name", b"nome"), (b"e", b"E")]
    old, new = random.choice([pair for pair in pairs if pair[0] in data] or pairs)
    file.write_bytes(data.replace(old, new, 1))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


def _rewrite_skill(random):
    folder = _skill(random)
    write(folder / "SKILL.md", _random_skill(folder.name, random))


def _append_to_skill(random):
    with open(_skill(random) / "SKILL.md", "a", encoding="utf-8") as file:
        file.write(f"\n{random.choice(_LINES).format(name=_skill(random).name)}\n")


def _bundle(random):
    name = random.choice([*_BUNDLED])
    write(_skill(random) / name, random.choice(_BUNDLED[name]))


def _share(random):
    name = random.choice([*_SHARED])
    write(name, random.choice(_SHARED[name]))


def _unshare(random):
    for name in [*random.sample([*_SHARED], 3), "skilllint.toml"]:
        Path(name).unlink(missing_ok=True)


def _delete(random):
    random.choice(_files()).unlink()


def _change_mode(random):
    file = random.choice([file for file in _files() if file.suffix in (".sh", ".py")] or _files())
    file.chmod(file.stat().st_mode ^ 0o111)


def _link(random):
    folder, target = _skill(random), _skill(random)
    place, target = random.choice(
        [
            (Path(random.choice([".agents/skills", *ROOTS]), target.name), target),
            (folder / "notes.md", target / "references/guide.md"),
            (folder / "more", target / "scripts"),
        ]
    )
    place.parent.mkdir(parents=True, exist_ok=True)
    if place.is_symlink() or place.is_file():
        place.unlink()
    place.symlink_to(os.path.relpath(target, place.parent))


def _add_or_move_skill(random):
    folder = Path(random.choice(ROOTS), random.choice(NAMES))
    if random.random() < 0.3:
        _skill(random).rename(folder)
    else:
        write(folder / "SKILL.md", _random_skill(folder.name, random))


def _add_outer_entry(random):
    """Add an entry above a skill: one that a check may have missed, another spelling of one, or a stranger."""
    step = random.choice([skill := _skill(random), *skill.parents[:-1]])
    name = random.choice([*_OUTER, step.name.upper() + "/x.md", step.name.title(), "Shared/page.md"])
    write(step.parent / name, _OUTER.get(name, "# Usage\n"))


def _remove_or_respell_folder(random):
    step = random.choice([skill := _skill(random), skill, *skill.parents[:-1][:1], Path("shared")])
    if step.name and random.random() < 0.5:
        step.rename(step.with_name(step.name.swapcase()))
    elif step == skill and step.name:
        shutil.rmtree(step)


def _stage(random):
    file = str(random.choice(_files()))
    script = str(_skill(random) / "scripts/run.sh")
    git(
        *random.choice(
            [
                ("add", "-A"),
                ("add", "-f", file),
                ("rm", "--cached", "-f", file),
                ("rm", "--cached", "-rf", str(_skill(random))),
                ("update-index", random.choice(["--chmod=+x", "--chmod=-x"]), script),
                ("config", "core.fileMode", random.choice(["true", "false"])),
                ("config", "core.autocrlf", random.choice(["true", "false"])),
                ("commit", "-qm", "Change"),
            ]
        )
    )


def _pack(random):
    folder = _skill(random)
    with zipfile.ZipFile(f"{folder.name}.skill", "w") as archive:
        archive.write(folder / "SKILL.md", f"{folder.name}/SKILL.md")


def _nest_repository(random):
    folder = _skill(random)
    if folder != Path():
        shutil.rmtree(folder / ".git") if (folder / ".git").is_dir() else git("init", "-q", str(folder))


def _record_baseline(random):
    from tests.cache.harness import run

    run("--write-baseline")


_EDITS = {
    _same_size_and_time: 5,
    _rewrite_skill: 3,
    _append_to_skill: 3,
    _bundle: 6,
    _share: 4,
    _unshare: 2,
    _delete: 2,
    _change_mode: 2,
    _link: 2,
    _add_or_move_skill: 3,
    _add_outer_entry: 7,
    _remove_or_respell_folder: 2,
    _stage: 4,
    _pack: 1,
    _nest_repository: 0.3,
    _record_baseline: 0.3,
}


def edit(random):
    """Make one edit in the working folder, and return its name."""
    (chosen,) = random.choices([*_EDITS], _EDITS.values())
    try:
        chosen(random)
    except OSError:  # Such as a link where a folder is. What was done so far is an edit too.
        return f"part of {chosen.__name__}"
    return chosen.__name__
