"""Reports an `npm run` in the skill's folder whose script the bundled `package.json` lacks."""

from collections.abc import Iterator

from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan
from skilllint.messages import closest, quote
from skilllint.model.file import File
from skilllint.model.manifests import document_of
from skilllint.model.skill import Skill
from skilllint.model.steps import Step, steps_holding
from skilllint.syntax.paths import Base, split_base

_BUILT_IN = ("env", "start", "restart")
_MOST_COMPARED = 200


def unknown_package_scripts(skill: Skill) -> Iterator[Finding]:
    if not any(name.endswith("package.json") for name in skill.files):
        return
    for step in steps_holding(skill, "npm run "):
        words = step.launch.arguments
        if step.program != "npm" or len(words) < 2 or words[0].text != "run" or not _is_plain(step):
            continue
        if (file := _manifest_of(skill, step)) and (root := document_of(file)[0]):
            name, scripts = words[1], root.at("scripts")
            known = [str(key) for key in scripts.members] if scripts else []
            if name.is_literal and name.text not in (*known, *_BUILT_IN):
                nearest = closest(name.text, known[:_MOST_COMPARED], cutoff=0.75)
                advice = f"did you mean {quote(nearest)}?" if nearest else "add it to `scripts`, or correct the step"
                message = f"{quote(file.name)} has no script {quote(name.text)}, so this command fails"
                related = (RelatedSpan(file, WHOLE_FILE, "its scripts are defined here"),)
                yield Finding(step.file, name.span, message, advice, related=related)


def _is_plain(step: Step) -> bool:
    """Return whether npm gets no option, which could choose another package or excuse a missing script."""
    texts = [word.text for word in step.launch.arguments] + ["--"]
    return not step.command.is_guarded and not any(text.startswith("-") for text in texts[: texts.index("--")])


def _manifest_of(skill: Skill, step: Step) -> File | None:
    base, path = split_base(f"{step.folder.removesuffix('/.')}/package.json")
    return skill.files.get(path) if base is Base.SKILL else None
