"""Rules about suppression comments and the baseline. They judge other rules' findings, so they run after those."""

from skilllint.engine.baseline import STALE
from skilllint.engine.suppression import INVALID, MISPLACED, UNUSED
from skilllint.findings import WHOLE_FILE, Finding
from skilllint.model.file import File
from skilllint.registry import declare_rule
from skilllint.severity import Severity

declare_rule(UNUSED, Severity.WARNING)
declare_rule(INVALID, Severity.WARNING)
declare_rule(MISPLACED, Severity.WARNING)
declare_rule(STALE, Severity.INFO)


DELETED_SKILL_FILE = declare_rule("deleted-skill-file", Severity.ERROR)


def deleted_skill_file(file: File) -> Finding:
    return Finding(
        file,
        WHOLE_FILE,
        f"{file.name} is deleted but the skill's other files stay, so no runtime finds the skill",
        f"restore {file.name}, or delete or move the rest of the folder too",
    )
