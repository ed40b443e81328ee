"""Prints what a Python program reads from each skill in a root, one skill at a time."""

import json
import os
import shutil
import sys
from contextlib import redirect_stdout, suppress
from importlib import import_module
from pathlib import Path


def refuse_network(event: str, arguments: object) -> None:
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo"):
        raise OSError("the network is off")


def read_with_agno(folder: Path) -> dict[str, object]:
    (skill,) = library.Skills(loaders=[library.LocalSkills(str(folder))]).get_all_skills()
    return {"name": str(skill.name), "description": str(skill.description)}


def read_with_skills_ref(folder: Path) -> dict[str, object]:
    skill = library.read_properties(folder)
    return {"name": skill.name, "description": skill.description, "valid": not library.validate(folder)}


def alone_in(root: Path, folder: Path) -> Path:
    """Return a root that holds a copy of this skill and no other."""
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(folder, root / folder.name)
    return root


def read_with_deepagents(folder: Path) -> dict[str, object]:
    root = alone_in(Path("alone/skills").resolve(), folder)
    backend = import_module("deepagents.backends").FilesystemBackend(root_dir=root.parent, virtual_mode=True)
    state = library.SkillsMiddleware(backend=backend, sources=["/skills/"]).before_agent({}, None, {})
    (skill,) = state["skills_metadata"]
    return {"name": skill["name"], "description": skill["description"]}


def read_with_google_adk(folder: Path) -> dict[str, object]:
    (skill,) = library.load_skills_from_dir(alone_in(Path("alone"), folder))
    return {"name": skill.name, "description": skill.description}


def read_with_hermes(folder: Path) -> dict[str, object]:
    """A skill counts as loaded if the prompt lists it. The description is taken before the prompt cuts it."""
    file = alone_in(Path(os.environ["HOME"], ".hermes/skills"), folder) / folder.name / "SKILL.md"
    library.clear_skills_system_prompt_cache(clear_snapshot=True)
    prompt = library.build_skills_system_prompt({"terminal"}, {"terminal"})
    _, fields, listed = library._parse_skill_file(file)
    name, description = str(fields.get("name", folder.name)), str(fields.get("description") or "").strip().strip("'\"")
    if f"- {name}" not in prompt or listed not in prompt or not description.startswith(listed.removesuffix("...")):
        raise LookupError(name)
    return {"name": name, "description": description}


READERS = {
    "agno": ("agno.skills", read_with_agno),
    "skills-ref": ("skills_ref", read_with_skills_ref),
    "deepagents": ("deepagents.middleware.skills", read_with_deepagents),
    "google-adk": ("google.adk.skills", read_with_google_adk),
    "hermes": ("agent.prompt_builder", read_with_hermes),
}

sys.addaudithook(refuse_network)
module, read = READERS[sys.argv[1]]
answer = {}
with redirect_stdout(sys.stderr):
    library = import_module(module)
    for folder in Path(sys.argv[2]).iterdir():
        with suppress(Exception):  # Their own errors and their crashes alike leave the skill unloaded.
            answer[folder.name] = read(folder)
print(json.dumps(answer))
