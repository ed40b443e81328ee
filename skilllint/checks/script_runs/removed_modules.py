"""Reports imports of standard modules that current Python no longer has."""

from collections.abc import Iterator

from skilllint.checks.script_runs.imports import failure
from skilllint.findings import Finding
from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.model.scripts.declarations import Declarations, is_shipped
from skilllint.model.scripts.facts import is_python_3
from skilllint.model.scripts.modules import ImportKind
from skilllint.model.scripts.reach import unguarded_imports
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity

_REMOVED_IN = {
    **dict.fromkeys(["asynchat", "asyncore", "distutils", "imp", "smtpd"], 12),
    **dict.fromkeys(["aifc", "audioop", "cgi", "cgitb", "chunk", "crypt", "imghdr", "lib2to3", "mailcap"], 13),
    **dict.fromkeys(["msilib", "nis", "nntplib", "ossaudiodev", "pipes", "sndhdr", "spwd", "sunau"], 13),
    **dict.fromkeys(["telnetlib", "uu", "xdrlib"], 13),
}
_SUPPLIERS = {
    "asynchat": "pyasynchat",
    "asyncore": "pyasyncore",
    "audioop": "audioop-lts",
    "cgi": "legacy-cgi",
    "cgitb": "legacy-cgi",
    "distutils": "setuptools",
}
_CHOSEN_VERSION = regex(r"(?i)python(?:[ =@]|[ =\"'>~.,\d]{1,20}<=? ?)?3\.(\d{1,2}+)(?!\+| or | and )")


@skill_rule("removed-module", Severity.WARNING)
def removed_module(skill: Skill) -> Iterator[Finding]:
    seen = set()
    for run, found in unguarded_imports(skill, ImportKind.STANDARD):
        name = found.written.name.partition(".")[0]
        if name not in _REMOVED_IN or (found.file, name) in seen or not is_python_3(run.script):
            continue
        seen.add((found.file, name))
        minor, supplier = _REMOVED_IN[name], _SUPPLIERS.get(name, f"standard-{name}")
        if is_shipped(skill, found.file) and not skill.memo(Declarations).names_any([supplier]):
            chosen = (match for file in (skill.file, run.script) for match in _CHOSEN_VERSION.finditer(file.text))
            is_for_older = any(int(match[1]) < minor + ("<" in match[0]) for match in chosen)
            message = f"Python 3.{minor} removed {quote(name)}, so {failure(found)} on that and later versions"
            advice = "do without it, or declare a package that supplies it"
            yield Finding(
                found.file, found.written.span, message, advice, None, Severity.INFO if is_for_older else None
            )
