"""Settings that switch skills on or off by a name that no skill has."""

from collections.abc import Iterator

from skilllint.checks import dotagents, philschmid_agent
from skilllint.checks.manifests import SkillList, checked_manifests
from skilllint.findings import Finding, Safety, replacing
from skilllint.fs.paths import name_of
from skilllint.messages import closest, quote
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.registry import library_rule
from skilllint.severity import Severity
from skilllint.syntax.json import JsonValue
from skilllint.syntax.names import slug

_MOST_COMPARED = 50


@library_rule("unknown-listed-skill", Severity.WARNING, Safety.UNSAFE)
def unknown_listed_skill(library: Library) -> Iterator[Finding]:
    for file in checked_manifests(library):
        if listed := philschmid_agent.skill_list(library, file) or dotagents.skill_list(library, file):
            for entry, meant in _unmatched(listed):
                if message := listed.message(entry.data, meant):
                    yield _finding(file, entry, message, meant, listed.target)


def _unmatched(listed: SkillList) -> Iterator[tuple[JsonValue, str | None]]:
    """Yield each entry that names no skill, with the name that it misspells or is an alias of."""
    unmatched = [entry for entry in listed.entries if entry.data not in listed.skills]
    aliases = {
        slug(alias): known
        for known, skill in (listed.skills.items() if unmatched else ())
        for alias in (name_of(skill.folder), skill.summary.name, known)
    }
    for index, entry in enumerate(unmatched):
        loose = slug(entry.data)
        near = loose if loose in aliases or index >= _MOST_COMPARED else closest(loose, aliases, 0.85)
        yield entry, aliases.get(near or "")


def _finding(file: File, entry: JsonValue, message: str, meant: str | None, target: str) -> Finding:
    from json import dumps

    written = dumps(meant, ensure_ascii=False)
    fix = replacing(entry.span, written, f"write {quote(meant)}", Safety.UNSAFE) if meant else None
    advice = fix.title if fix else "give a skill's `id`; if the skill is in the home folder, ignore this rule here"
    return Finding(file, entry.span, message, advice, fix, targets=(target,))
