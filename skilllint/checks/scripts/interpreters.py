"""Reports steps that start a bundled script in a way that it cannot work with."""

from collections.abc import Iterator

from skilllint.findings import Finding, RelatedSpan
from skilllint.fs.paths import name_of
from skilllint.lazy import regex
from skilllint.messages import count, quote, quote_path
from skilllint.model.file import File
from skilllint.model.scripts.facts import ScriptLanguage, language_of, run_facts_of, shell_of
from skilllint.model.scripts.modules import ImportKind
from skilllint.model.scripts.packages import distributions_of, normalized
from skilllint.model.scripts.reach import ResolvedImport, reach_of
from skilllint.model.skill import Skill
from skilllint.model.steps import Origin, Step, script_steps, steps_holding
from skilllint.model.steps.wrong_examples import is_wrong_example
from skilllint.records import NamedTuple
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.script_facts import When
from skilllint.syntax.shebang import INTERPRETERS, find_shebang

_LANGUAGES = {
    "python": ScriptLanguage.PYTHON,
    **dict.fromkeys(["sh", "bash", "zsh", "dash", "ksh", "source"], ScriptLanguage.SHELL),
    **dict.fromkeys(["node", "bun", "deno", "tsx", "ts-node"], ScriptLanguage.JAVASCRIPT),
}
_METADATA = regex(r"(?m)^\ufeff?# /// script[ \t\r]*+\n((?>(?:#(?! ///)[^\n]*+\n)*))# ///")
_REQUIREMENT = regex(r"[\w.-]*+")
_ONLY_COMPILED = regex(r"(?m)^(?:export )?(?:const )?(enum) \w++ \{")
_OTHER_RUNTIMES = {"bun": ("bun:",), "deno": ("npm:", "jsr:", "https:")}
_MOST_RELATED = 20


class _Mismatch(NamedTuple):
    message: str
    advice: str
    severity: Severity | None = None
    cause: RelatedSpan | None = None


@skill_rule("wrong-interpreter", Severity.ERROR)
def wrong_interpreter(skill: Skill) -> Iterator[Finding]:
    groups: dict[object, list[Step]] = {}
    for step in script_steps(skill):
        if step.script and not step.command.is_fallback and not step.launch.is_module and not is_wrong_example(step):
            way = (step.launch.launcher, step.launch.interpreter, *(option.text for option in step.launch.options))
            groups.setdefault((step.script, way), []).append(step)
    for steps in groups.values():
        step = next((step for step in steps if step.origin is not Origin.SPAN), steps[0])
        if step.script and (found := _mismatch(skill, step, step.script)):
            others = [RelatedSpan(one.file, one.script_span, "here too") for one in steps if one is not step]
            message = found.message + (f" ({count(len(others), 'more place')})" if others else "")
            related = (*filter(None, [found.cause]), *others[:_MOST_RELATED])
            yield Finding(step.file, step.script_span, message, found.advice, None, found.severity, related=related)


def _mismatch(skill: Skill, step: Step, script: File) -> _Mismatch | None:
    interpreter, language = step.launch.interpreter, language_of(script)
    if language is None:
        return None
    if _LANGUAGES.get(interpreter, language) is not language:
        return _another_language(step, script)
    if language is ScriptLanguage.PYTHON:
        return _needs_its_package(skill, step, script) or _ignores_metadata(skill, step, script)
    if interpreter in ("sh", "dash"):
        return _needs_bash(step, script)
    return _not_for_node(step, script) if interpreter == "node" and not step.launch.options else None


def _another_language(step: Step, script: File) -> _Mismatch | None:
    shebang = find_shebang(script.text)
    if shebang and _LANGUAGES.get(shebang.program.rstrip("0123456789.")) is _LANGUAGES[step.launch.interpreter]:
        return None  # The suffix is what misleads, or the script is written for both.
    if step.launch.interpreter == "source" and not step.block.is_marked_as_shell:
        return None  # The word is as likely English.
    right = (shebang.program if shebang else INTERPRETERS.get(script.suffix)) or "npx tsx"
    right += " run" * (right in ("uv", "deno"))
    message = f"`{step.launch.interpreter}` cannot run {quote_path(script.name)}, which is in another language"
    return _Mismatch(message, f"run it with {quote(right)}")


def _needs_bash(step: Step, script: File) -> _Mismatch | None:
    from skilllint.syntax.shell_script.dialects import bashisms

    shebang = find_shebang(script.text)
    if shebang and shebang.program in ("sh", "dash"):
        return None  # Then the fault is the script's.
    for feature in bashisms(shell_of(script))[:1]:
        message = f"{quote_path(script.name)} uses {feature.name}, which `sh` lacks on Debian and Ubuntu"
        right = shebang.program if shebang else "bash"
        return _Mismatch(message, f"run it with {quote(right)}", None, RelatedSpan(script, feature.span, "used here"))
    return None


def _not_for_node(step: Step, script: File) -> _Mismatch | None:
    name = quote_path(script.name)
    for imported in (imported for imported in run_facts_of(script).imports if imported.when is When.ALWAYS):
        for runtime, marks in _OTHER_RUNTIMES.items():
            if imported.name == runtime or imported.name.startswith(marks):
                message = f"{name} imports {quote(imported.name)}, which `node` cannot load"
                return _Mismatch(message, f"run it with `{runtime}`", None, RelatedSpan(script, imported.span, "here"))
    if script.suffix in (".tsx", ".jsx"):
        return _Mismatch(f"`node` cannot load a {quote(script.suffix)} file", "run it with `npx tsx`")
    if script.suffix not in (".ts", ".mts", ".cts"):
        return None
    if _ONLY_COMPILED.search(script.text):
        return _Mismatch(f"{name} has an `enum`, which `node` refuses to run", "run it with `npx tsx`")
    message = f"`node` runs TypeScript such as {name} only from version 22.18 on"
    return _Mismatch(message, "run it with `npx tsx`, or state the version in `compatibility`", Severity.INFO)


def _imports_at_start(skill: Skill, script: File) -> list[ResolvedImport]:
    run = reach_of(skill).runs.get(script)
    return [found for found in run.imports if found.when is not When.GUARDED] if run else []


def _needs_its_package(skill: Skill, step: Step, script: File) -> _Mismatch | None:
    """Python puts only the script's own folder on its path, so the package around the script cannot be imported."""
    folders = script.name.split("/")[:-1]
    if not any(f"{word} {start}" in script.text for word in ("from", "import") for start in (".", *folders)):
        return None
    facts = run_facts_of(script)
    is_prepared = bool(facts.search_paths) or "sys.path" in script.text or "PYTHONPATH" in step.file.text
    is_installed = any(name_of(name) in ("pyproject.toml", "setup.py") for name in skill.files)
    for imported in (imported for imported in facts.imports if imported.when <= When.AS_MAIN):
        top = imported.name.partition(".")[0]
        is_beside = (
            "/".join([*folders, top]) + ".py" in skill.files or "/".join([*folders, top, "__init__.py"]) in skill.files
        )
        is_absolute = top in folders and not (
            is_prepared or is_installed or is_beside or distributions_of(top, ScriptLanguage.PYTHON)
        )
        if is_absolute or (not top and "__package__" not in script.text):
            module = ".".join([*folders[folders.index(top) if top else 0 :], name_of(script.name).removesuffix(".py")])
            message = (
                f"{quote_path(script.name)} imports {quote(imported.name)}, which fails when it is run by its path"
            )
            advice = f"run {quote('python3 -m ' + module)} from the folder above, or import its neighbours by bare name"
            return _Mismatch(message, advice, None, RelatedSpan(script, imported.span, "imported here"))
    return None


def _ignores_metadata(skill: Skill, step: Step, script: File) -> _Mismatch | None:
    launch = step.launch
    has_environment = launch.launcher not in ("", "uv run") or any(
        word.text.startswith("--") for word in launch.options
    )
    if launch.is_direct:
        shebang = find_shebang(script.text)
        is_plain_python = bool(shebang and shebang.program.startswith("python"))
    else:
        is_plain_python = launch.interpreter == "python" and step.command.name.startswith(("py", "uv"))
    if has_environment or not is_plain_python:
        return None
    listed = _inline_dependencies(script) if b"# /// script" in script.data else set()
    if not (lacking := {name for name in listed if not _is_installed_otherwise(skill, name)}):
        return None
    for found in _imports_at_start(skill, script):
        names = [found.written.name.partition(".")[0], *distributions_of(found.written.name, ScriptLanguage.PYTHON)]
        if found.module.kind is ImportKind.PACKAGE and (needed := lacking.intersection(map(normalized, names))):
            python = "the shebang's `python`" if launch.is_direct else "`python`"
            message = f"{python} ignores the script's inline metadata, so nothing installs {quote(min(needed))}"
            cause = RelatedSpan(found.file, found.written.span, "imported here")
            return _Mismatch(
                message, f"write {quote_path('uv run ' + step.written)}", _unless_shown(skill, step), cause
            )
    return None


def _unless_shown(skill: Skill, step: Step) -> Severity:
    """Return info for a mention in prose of a script that other steps run with `uv`."""
    runs = (other for other in script_steps(skill) if other.script is step.script)
    is_shown = any(other.launch.launcher and not other.launch.interpreter for other in runs)
    return Severity.INFO if is_shown and step.origin is Origin.SPAN else Severity.WARNING


def _inline_dependencies(script: File) -> set[str]:
    import tomllib

    block = _METADATA.search(script.text)
    try:
        listed = (
            tomllib.loads("\n".join(line[1:] for line in block[1].splitlines())).get("dependencies") if block else []
        )
    except (ValueError, RecursionError):
        return set()
    names = (_REQUIREMENT.match(one) for one in listed if isinstance(one, str)) if isinstance(listed, list) else ()
    return {normalized(name[0]) for name in names if name}


def _is_installed_otherwise(skill: Skill, package: str) -> bool:
    """Return whether a step, a bundled manifest or `compatibility` also asks for a package."""
    field = skill.frontmatter.get("compatibility")
    texts = [field.text or ""] if field else []
    texts += (file.text for name, file in skill.files.items() if "requirements" in name or name == "pyproject.toml")
    installs = (
        step for step in steps_holding(skill, "install") if "pip" in " ".join(w.text for w in step.command.words[:3])
    )
    texts += (word.text for step in installs for word in step.launch.arguments)
    return any(package in normalized(text) for text in texts)
