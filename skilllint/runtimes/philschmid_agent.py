"""@philschmid/agent reads with gray-matter, and needs two strings."""

from skilllint.runtimes.base import AppSettings, Reading, Runtime, Search, Signs, Source
from skilllint.runtimes.parsing import gray_matter
from skilllint.runtimes.parsing.faults import dropped


def read(source: Source) -> Reading:
    fields = gray_matter.load(source)
    if fields.is_unreadable:
        return dropped(*fields.faults)
    absences = [fields.no_string(key) for key in ("name", "description") if fields.string(key) is None]
    if fields.faults or absences:
        return dropped(*fields.faults, *absences)
    return Reading(True, fields.string("name"), fields.string("description"))


RUNTIME = Runtime(
    id="philschmid-agent",
    title="@philschmid/agent",
    version="0.2.1",
    roots=(".agent/skills", "~/.agent/skills"),
    own_roots=(".agent/skills",),
    home_variable=("AGENT_GLOBAL_ARTIFACTS_PATH", ".agent"),
    search=Search(enters_hidden=True),
    stops_at_dangling_link=True,
    implied_by=Signs(npm_packages=("@philschmid/agent",)),
    read=read,
    parser="js-yaml 3",
    on_unreadable="dropped silently",
    reads_in_order=True,
    app_settings=AppSettings(
        file="settings.json",
        file_variable="AGENT_SETTINGS_PATH",
        folder_key="artifactsPath",
        folder_variable="AGENT_ARTIFACTS_PATH",
        disabled_key="disabledSkills",
        disabled_variable="AGENT_DISABLED_SKILLS",
    ),
)
