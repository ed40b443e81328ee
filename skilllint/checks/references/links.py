"""Reports links and paths that do not lead where they say, and files that nothing leads to."""

from collections.abc import Callable, Iterable, Iterator

from skilllint.checks.references.faults import ReferenceFault, faults_of, target_file
from skilllint.findings import WHOLE_FILE, Finding, Fix, RelatedSpan, Safety
from skilllint.fs.paths import is_within, parent_of
from skilllint.fs.repository import Link, PathKind
from skilllint.lazy import regex
from skilllint.limits import MAX_FINDINGS_PER_RULE
from skilllint.messages import closest, count, listing, quote, quote_path
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.references.anchors import anchors_of, mentions, near_anchors
from skilllint.model.references.graph import ReferenceGraph, graph_of
from skilllint.model.references.reference import Reference
from skilllint.model.roles import holds_no_steps
from skilllint.model.skill import Skill
from skilllint.registry import folder_rule, skill_rule
from skilllint.severity import Severity
from skilllint.syntax.markdown.links import Form
from skilllint.syntax.paths import Base
from skilllint.syntax.shebang import SCRIPT_SUFFIXES
from skilllint.syntax.text import Edit, Span

_MOST_BYTES_SEARCHED = 200 * 2**20  # Past this the advice is not worth the wait.
_CALL = r"Skill\(|Skill`?\** tool|(?:nvoke|all|un|se|oad) (?:the |skill )?[*`/]+[\w-]+:\w"
_MUST = "(?i:must|always|required|mandatory)"
_MAY_REQUIRE = regex(  # RE2 is slow to count to 80.
    rf"{_MUST}.{{0,80}}(?:\.md`|[Ss]kill|\w:\w)|{_CALL}".encode(), start=f"{_MUST}|{_CALL}"
)
_MOST_ANCHORS = 200  # For a skill. Each is compared with every heading.
_MOST_GUESSES = 20  # For a skill. Each compares a name with many others.


def unreferenced_files(graph: ReferenceGraph) -> list[File]:
    """Return the unused files. A file counts as used once a used file holds its name's stem or its folder's path."""
    if not (waiting := graph.unreached_files):
        return []
    used = [file for file in graph.skill.files.values() if file.path not in graph.unreached]
    searched = 0
    while waiting and used:
        text = b"\n".join(file.data for file in used)
        searched += len(text) * len(waiting)
        if searched > _MOST_BYTES_SEARCHED:
            return []
        code = b"\n".join(file.data for file in used if not file.is_markdown)
        is_used = {file: _is_named(file, text, code) for file in waiting}
        used = [file for file in waiting if is_used[file]]
        waiting = [file for file in waiting if not is_used[file]]
    return sorted(waiting, key=lambda file: file.name)


def _is_named(file: File, text: bytes, code: bytes) -> bool:
    *folders, last = file.name.encode(errors="replace").split(b"/")
    stem = last.rpartition(b".")[0] or last
    is_telling = b"-" in stem or b"_" in stem
    if (stem if is_telling else last) in text or stem in code:
        return True
    # A script builds its paths from a folder's name, and a project template is copied whole.
    return any(folder in code or (folder + b"`") in text or (folder + b"/`") in text for folder in folders[-3:])


def _faulty(skill: Skill, fault: ReferenceFault) -> list[Reference]:
    return skill.memo(faults_of).get(fault, []) if graph_of(skill).unresolved else []


def _grouped(references: list[Reference], cause: Callable[[Reference], object]) -> Iterable[list[Reference]]:
    """Group references by file and cause, so that each group makes one finding."""
    groups: dict[object, list[Reference]] = {}
    for reference in references:
        groups.setdefault((reference.file, cause(reference)), []).append(reference)
    return groups.values()


def _also(references: list[Reference], message: str) -> tuple[RelatedSpan, ...]:
    return tuple(
        RelatedSpan(other.file, other.span_with_fragment, message) for other in references[1:MAX_FINDINGS_PER_RULE]
    )


def _and_more(references: list[Reference]) -> str:
    return f" ({count(len(references) - 1, 'more place')} in this file)" if len(references) > 1 else ""


@skill_rule("broken-reference", Severity.ERROR, Safety.UNSAFE)
def broken_reference(skill: Skill) -> Iterator[Finding]:
    for finding in _broken_references(skill):
        stops_no_step = holds_no_steps(finding.file.name) or skill.folder_name.strip("._") == "template"
        yield finding._replace(severity=Severity.INFO) if stops_no_step else finding


def _broken_references(skill: Skill) -> Iterator[Finding]:
    missing = _faulty(skill, ReferenceFault.MISSING)
    if _may_run_a_script(skill):
        from skilllint.checks.references.lost_scripts import findings_for, lost_scripts

        lost = lost_scripts(skill, {(reference.file, reference.written) for reference in missing})
        yield from findings_for([one for one in lost if not one.is_a_hooks_fault])
        explained = {(one.step.file, one.step.written) for one in lost}
        missing = [reference for reference in missing if (reference.file, reference.written) not in explained]
    yield from _missing_files(skill, missing) if missing else ()
    if _MAY_REQUIRE.search(skill.file.data) and not skill.file.is_too_long_to_parse:
        from skilllint.checks.references.required import missing_requirements

        yield from missing_requirements(skill, {reference.written.removeprefix("./") for reference in missing})


def _may_run_a_script(skill: Skill) -> bool:
    data = skill.file.data
    has_a_path = any(
        part in data for part in (b"scripts/", b"skills/", b"SKILL_", b"PLUGIN_", b"baseDir", b"bin/", b"tools/")
    )
    return has_a_path or any(file.suffix in SCRIPT_SUFFIXES for file in skill.files.values())


def _missing_files(skill: Skill, missing: list[Reference]) -> Iterator[Finding]:
    from skilllint.checks.references.cues import Confidence
    from skilllint.checks.references.moves import grouped_by_cause, has_surely_moved, most_confident, similar_path

    for index, group in enumerate(grouped_by_cause(skill, missing)):
        confidence, (first, moved_to) = most_confident(skill, group)
        references = [first, *(broken.reference for broken in group if broken.reference is not first)]
        likely = moved_to or (similar_path(skill, first) if index < _MOST_GUESSES else None)
        edits = tuple(Edit(broken.reference.span, broken.moved_to) for broken in group if broken.moved_to)
        is_fixable = len(edits) == len(group) and all(has_surely_moved(skill, broken) for broken in group)
        lost = dict.fromkeys(ref.written for ref, moved in group if not moved and ref.written != first.written)
        more = f"; also missing: {listing(map(quote_path, lost))}" if lost else _and_more(references)
        others = references[1:MAX_FINDINGS_PER_RULE]
        yield Finding(
            first.file,
            first.span,
            f"{quote_path(first.written)} {_why_missing(first)}{more}",
            f"did you mean {quote_path(likely)}?" if likely else "add the file, or correct or remove the path",
            Fix("write the path that the file has now", Safety.UNSAFE, edits) if is_fixable else None,
            (Severity.INFO, Severity.WARNING, Severity.ERROR)[confidence - Confidence.POSSIBLE],
            related=tuple(
                RelatedSpan(o.file, o.span_with_fragment, f"{quote_path(o.written)} leads nowhere either")
                for o in others
            ),
        )


def _why_missing(reference: Reference) -> str:
    if "\\" in reference.written:
        return "is written with backslashes, so it leads nowhere on Linux and macOS"
    where = "lies outside the repository" if reference.target.kind is PathKind.OUTSIDE else "does not exist"
    return f"{where}, so an agent that follows it finds nothing"


@skill_rule("miscased-reference", Severity.ERROR, Safety.SAFE)
def miscased_reference(skill: Skill) -> Iterator[Finding]:
    for references in _grouped(_faulty(skill, ReferenceFault.MISCASED), lambda reference: reference.written):
        first, target = references[0], references[0].target
        is_bare_name = all(reference.form is Form.PATH for reference in references) and "/" not in first.written
        # In a subfolder, `DESIGN.md` is as likely the user's file as the `design.md` that tells how to write it.
        is_prose = is_bare_name and all(map(_is_only_a_word, references))
        as_bare_name = Severity.WARNING if parent_of(target.path) == skill.folder and not is_prose else Severity.INFO
        may_be_another = (is_bare_name and as_bare_name is Severity.INFO) or _starts_with_own_variable(first)
        is_harmless = holds_no_steps(first.file.name) or _starts_with_loop_variable(first)
        safety = Safety.UNSAFE if may_be_another else Safety.SAFE
        fault = f"{quote_path(target.relative)} is {quote_path(target.spelling)} on disk, so on Linux it leads nowhere"
        yield Finding(
            first.file,
            first.span,
            fault + _and_more(references),
            fix=Fix(f"write {quote_path(target.spelling)}", safety, tuple(map(_respelling, references))),
            severity=Severity.INFO if is_harmless else as_bare_name if is_bare_name else None,
            related=_also(references, "here too"),
        )


def _is_only_a_word(reference: Reference) -> bool:
    """Return whether a name outside code is capitalised as a word, or is one that the text does not point to."""
    from skilllint.checks.references.cues import has_cue

    is_a_word = reference.written == reference.target.spelling.capitalize() or has_cue("only mentioned", reference)
    return is_a_word and not reference.file.markdown.is_code(reference.start)


def _starts_with_own_variable(reference: Reference) -> bool:
    """Return whether the text sets the path's variable itself, so that it need not be this skill's folder."""
    return _starts_with_loop_variable(reference) or f"{_variable_of(reference)}=" in reference.file.text


def _starts_with_loop_variable(reference: Reference) -> bool:
    return f"for {_variable_of(reference)} in " in reference.file.text


def _variable_of(reference: Reference) -> str:
    """Return the name of the variable that a path starts with, or else a name that no text holds."""
    return reference.written.partition("/")[0].strip("${}") if reference.written.startswith("$") else "\0"


def _respelling(reference: Reference) -> Edit:
    _, relative, _, _, spelling = reference.target
    if reference.written.endswith(relative):
        return Edit(Span(reference.span.end - len(relative), reference.span.end), spelling)
    from urllib.parse import quote as escape

    base = reference.written.partition("/")[0] + "/" if reference.target.base is not Base.RELATIVE else ""
    return Edit(reference.span, base + escape(spelling, errors="surrogateescape"))


@skill_rule("broken-anchor", Severity.WARNING, Safety.UNSAFE)
def broken_anchor(skill: Skill) -> Iterator[Finding]:
    stale = _faulty(skill, ReferenceFault.NO_ANCHOR)
    near = {(ref.file, ref.start): near_anchors(target_file(skill, ref), ref.fragment) for ref in stale[:_MOST_ANCHORS]}

    def kind(reference: Reference) -> tuple[bool, bool]:
        anchors = near.get((reference.file, reference.start), [])
        return len(anchors) == 1, not anchors and _is_a_dead_end(skill, reference)

    for index, references in enumerate(_grouped(stale, lambda reference: (reference.path, kind(reference)))):
        first, (is_fixable, is_dead) = references[0], kind(references[0])
        anchors = target_file(skill, first).memo(anchors_of)[:200] if index < _MOST_GUESSES else []
        likely = next(iter(near.get((first.file, first.start), [])), None) or closest(first.fragment.lower(), anchors)
        edits = tuple(_with_anchor(ref, near[ref.file, ref.start][0]) for ref in references if is_fixable)
        where = quote_path(first.written) if first.written else "this file"
        fault = f"{where} has no heading for {quote('#' + first.fragment)}"
        yield Finding(
            first.file,
            first.span_with_fragment,
            f"{fault}, so the link leads to no section{_and_more(references)}",
            f"did you mean {quote('#' + likely)}?" if likely else "name a heading that is there, or drop the fragment",
            Fix("write the anchor that the heading has now", Safety.UNSAFE, edits) if edits else None,
            None if is_dead else Severity.INFO,
            related=_also(references, "this leads to no section either"),
        )


def _is_a_dead_end(skill: Skill, reference: Reference) -> bool:
    """Return whether the skill file sends the agent to another file, for a section that is not in its text."""
    target = target_file(skill, reference)
    is_another_file = reference.file is skill.file and target is not skill.file
    return is_another_file and not mentions(target, reference.fragment)


def _with_anchor(reference: Reference, anchor: str) -> Edit:
    start, end = reference.span_with_fragment
    return Edit(Span(reference.file.text.index("#", start, end) + 1, end), anchor)


@skill_rule("reference-outside-skill", Severity.WARNING)
def reference_outside_skill(skill: Skill) -> Iterator[Finding]:
    for references in _grouped(_faulty(skill, ReferenceFault.OUTSIDE), lambda _: None):
        from skilllint.checks.references.outside import is_lost_on_install

        needed = next((reference for reference in references if is_lost_on_install(skill, reference)), None)
        first = needed or references[0]
        message = f"{quote_path(first.written)} lies outside the skill, so it is gone once the skill is installed alone"
        if not skill.is_published:
            message = f"{quote_path(first.written)} lies outside the plugin, so it is gone once the plugin is installed"
        advice = "bundle the file, link to it by URL, or name the other skill without a path"
        related = _also([first, *(other for other in references if other is not first)], "this lies outside too")
        severity = None if needed else Severity.INFO
        yield Finding(first.file, first.span, message + _and_more(references), advice, None, severity, related=related)


@folder_rule("broken-symlink", Severity.ERROR)
def broken_symlink(skill: Skill) -> Iterator[Finding]:
    for link in skill.contents.links:
        if link.path != skill.path and link.kind in (PathKind.OUTSIDE, PathKind.MISSING):
            if link.path in skill.library.memo(_links_to_skills) or skill.repository.lacks_submodule_at(link.target):
                continue
            message = "this link leads nowhere, or round in a loop"
            if link.kind is PathKind.OUTSIDE:
                message = "this link leaves the project, so nobody else has what it leads to; it was not read"
            yield Finding(skill.file_at(link.path), WHOLE_FILE, message, "put the file itself here, or remove the link")
        elif link.kind in (PathKind.FILE, PathKind.FOLDER) and (message := _why_a_copy_breaks(skill, link)):
            advice = "put the file itself here, or link to one inside the skill by a relative path"
            yield Finding(skill.file_at(link.path), WHOLE_FILE, message, advice, severity=Severity.WARNING)


def _links_to_skills(library: Library) -> set[str]:
    """Return the symbolic links in the library's roots, which have a rule of their own."""
    return {link.path for root in library.named_roots for link in root.links}


def _why_a_copy_breaks(skill: Skill, link: Link) -> str:
    if skill.is_published and not is_within(link.target, skill.outer_folder or skill.folder):
        return "this link leaves the skill, so it breaks once the skill is copied alone"
    written = skill.repository.disk.link_text(link.path)
    is_absolute = written.startswith(("/", "\\")) or written[1:2] == ":"
    return "this link is absolute, so it breaks in any other checkout" if is_absolute else ""


@skill_rule("unreferenced-file", Severity.INFO)
def unreferenced_file(skill: Skill) -> Iterator[Finding]:
    if files := unreferenced_files(graph_of(skill)):
        more = f" or {count(len(files) - 1, 'other file')}" if len(files) > 1 else ""
        yield Finding(
            files[0],
            WHOLE_FILE,
            f"nothing in the skill leads to {quote_path(files[0].name)}{more}, which an agent is then unlikely to open",
            f"say in `{skill.file.name}` when to use each file, or remove it",
            related=tuple(RelatedSpan(file, WHOLE_FILE, "nothing leads here either") for file in files[1:]),
        )
