"""The reference library. `loaded` is the verdict of `read-properties`; what `validate` adds is among the faults."""

from skilllint.runtimes.base import Duplicates, Reading, Runtime, Search, Source
from skilllint.runtimes.parsing import specification
from skilllint.runtimes.parsing.dialects import STRICTYAML
from skilllint.runtimes.parsing.faults import INNER_DASHES, dropped


def read(source: Source) -> Reading:
    block = specification.FENCE.split(source)
    if block.text is None:
        return dropped(*block.faults)
    fields = STRICTYAML.load(block.text)
    refusals = [*fields.faults, *(() if fields.is_unreadable else specification.absences(fields))]
    violations = list(specification.violations(fields, source.folder))
    if refusals or block.faults:
        return dropped(*block.faults, *block.explain_cut(refusals), *violations)
    name, description = fields.nodes["name"].text.strip(), fields.nodes["description"].text.strip()
    return Reading(True, name, description, (INNER_DASHES, *violations) if block.is_cut else tuple(violations))


RUNTIME = Runtime(
    id="skills-ref",
    title="skills-ref",
    version="0.1.1",
    # It is handed each skill's folder, so no place is out of its reach.
    search=Search(
        file_names=("SKILL.md", "skill.md"),
        max_depth=None,
        reads_root_file=True,
        enters_skills=True,
        enters_hidden=True,
    ),
    is_agent=False,
    read=read,
    parser="strictyaml; no brackets, anchors or tags",
    on_unreadable="rejected",
    fields=specification.FIELDS,
    on_drop="rejects the skill",
    on_fault="rejects the skill",
    duplicates=Duplicates.BOTH_KEPT,
)
