"""Reports JavaScript that does not parse, or that Node.js refuses to load."""

from collections.abc import Iterator

from skilllint.checks.scripts.syntax import is_excused, severity_in, to_line_end
from skilllint.checks.scripts.used import is_reached, shebang_program, used_scripts
from skilllint.findings import WHOLE_FILE, Finding, RelatedSpan, Safety, replacing
from skilllint.fs.paths import is_within, name_of, parent_of, relative
from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.scripts.facts import ScriptLanguage, javascript_of
from skilllint.model.scripts.modules import ImportKind
from skilllint.model.scripts.node import ModuleType, module_type_of, runs_by_node
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.text import Span

_PLAIN = (".js", ".mjs", ".cjs")
_OTHER_DIALECT = regex(r"@flow\b|\{\{ ?[\w.]++ ?\}\}|\{%[ -]|<%|(?m:^#(?:target|include) )")
_IN_A_MODULE = {
    "require": "use `import`",
    "__dirname": "write `import.meta.dirname`",
    "__filename": "write `import.meta.filename`",
}


@skill_rule("invalid-javascript", Severity.ERROR)
def invalid_javascript(skill: Skill) -> Iterator[Finding]:
    for file in used_scripts(skill, ScriptLanguage.JAVASCRIPT):
        is_plain = file.suffix in _PLAIN or (not file.suffix and shebang_program(file) == "node")
        if (is_plain or is_reached(skill, file)) and javascript_of(file).is_past_limit:
            message = "this script is past the limits of the JavaScript parser, so it was not checked"
            yield Finding(file, WHOLE_FILE, message, "bundle its source, and not a build", severity=Severity.INFO)
        elif is_plain and (fault := _syntax_fault(file)) and not is_excused(file, fault[0].start):
            message = f"this is not valid JavaScript, so the script fails before its first line runs: {fault[1]}"
            severity = Severity.ERROR if is_reached(skill, file) else severity_in(skill, file)
            advice = "correct it; `node --check` on the file shows when it parses"
            yield Finding(file, fault[0], message, advice, severity=severity)


def _syntax_fault(file: File) -> tuple[Span, str] | None:
    from skilllint.syntax.javascript.modules import redeclaration

    script = javascript_of(file)
    if (node := script.error) is None:
        span = redeclaration(script)
        return span and (span, f"{quote(file.text[span.start : span.end])} is already declared")
    span = to_line_end(file, min(node.start_byte, len(file.text.rstrip()) - 1))
    around = file.text[max(span.start - 200, 0) : span.start + 200]
    if _OTHER_DIALECT.search(around) or "@flow" in file.text[:2000]:
        return None
    return span, f"{quote(node.type)} is missing" if node.is_missing else "the parser cannot go on from here"


@skill_rule("wrong-module-type", Severity.ERROR)
def wrong_module_type(skill: Skill) -> Iterator[Finding]:
    loaded = dict.fromkeys(file for run in runs_by_node(skill) for file in run.loaded if file.suffix in (*_PLAIN, ""))
    for file in loaded:
        from skilllint.syntax.javascript.modules import commonjs_names, module_syntax

        script, (kind, package) = javascript_of(file), module_type_of(file)
        marker = module_syntax(script)
        word = quote(file.text[marker.start : marker.end]) if marker else ""
        reason = f"{quote(relative(package, skill.folder))} makes" if package else f"`{file.suffix}` makes"
        # A `package.json` above a published skill stays behind when an installer copies the skill.
        is_left_behind = package and skill.is_published and not is_within(package, skill.folder)
        severity = Severity.WARNING if is_left_behind else Severity.ERROR
        if script.error:
            continue
        if kind is ModuleType.COMMONJS:
            if marker:
                message = f"{reason} this CommonJS, in which Node.js refuses this {word}"
                yield Finding(file, marker, message, "name the file `.mjs`, or write it as CommonJS", severity=severity)
        elif (kind is ModuleType.MODULE or marker) and (names := commonjs_names(script)):
            name = file.text[names[0].start : names[0].end]
            reason = reason if kind is ModuleType.MODULE else f"its {word} makes"
            message = f"{reason} this an ES module, in which `{name}` is not defined, so the script fails here"
            advice = _IN_A_MODULE.get(name, "use `export`") + ("" if marker else ", or name the file `.cjs`")
            related = (RelatedSpan(file, marker, "ES module syntax"),) if marker and kind is None else ()
            yield Finding(file, names[0], message, advice, None, None if marker else severity, related=related)


@skill_rule("import-without-extension", Severity.ERROR, Safety.SAFE)
def import_without_extension(skill: Skill) -> Iterator[Finding]:
    seen = set()
    for run in runs_by_node(skill):
        for file, written, module, _ in run.imports:
            if module.kind is not ImportKind.LOCAL or file.suffix not in _PLAIN or (file, written.span) in seen:
                continue
            seen.add((file, written.span))
            found, script = module.paths[0], javascript_of(file)
            if name_of(found) == name_of(written.name.partition("?")[0]) or not found.endswith(_PLAIN):
                continue
            is_imported = written.span in script.imported_spans
            if (is_imported or not found.endswith(".js")) and written.span.start not in script.guarded:
                path = relative(found, parent_of(file.path))
                path = path if path.startswith("../") else f"./{path}"
                added = "no extension or `index.js` to an `import`" if is_imported else "no `.cjs` or `.mjs` to a path"
                message = f"Node.js adds {added}, so it cannot load this"
                advice = f"write {quote(path)}"
                is_plain = not set(path) & set("\"'`\\$%?#\n") and file.text.startswith(
                    written.name, written.span.start
                )
                fix = replacing(written.span, path, advice, Safety.SAFE) if is_plain else None
                yield Finding(file, written.span, message, advice, fix)
