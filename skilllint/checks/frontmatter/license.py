"""The `license` field: an SPDX expression, a proprietary notice, a URL, or a pointer to a bundled file."""

from collections.abc import Iterator

from skilllint.findings import Finding, Fix, Safety, replacing
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.messages import closest, quote
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax import spdx
from skilllint.syntax.frontmatter import Field
from skilllint.syntax.text import Span, collapse

_LONGEST = 300  # Anything longer is the terms themselves.
_URL = regex(r"https?://\S+")
_FILE = regex(
    r"(?<![\w./-])(?:\.{0,2}[\w-]*/)*(?:[\w.-]+\.(?i:txt|md|rst|html|pdf)|(?:LICEN[CS]E|COPYING|EULA)(?:[.-][\w.-]*\w)?)(?![\w-])"
)
_SEPARATOR = regex(r" ?[/,] ?")
_POINTS = regex(r"(?i)\b(?:see|in|terms|file|refer)\b")
_NOTICE = regex(
    r"(?i)proprietary|rights reserved|copyright|©|\(c\)|commercial$|^commercial|confidential|internal|private"
    r"|closed.source|^unlicensed$|public.domain|source.available"
)


@skill_rule("misspelt-license", Severity.WARNING, Safety.SAFE)
def misspelt_license(skill: Skill) -> Iterator[Finding]:
    if (field := _uncommon_license(skill)) is None or not (meant := skill.memo(_evident_expression)):
        return
    written = collapse(field.text or "")
    if meant != written:
        fix = _rewriting(skill, field, meant)
        if meant.lower() == written.lower() and spdx.parse(written):
            message, severity = f"SPDX spells {quote(written)} as {quote(meant)}", Severity.INFO
        else:
            message, severity = f"{quote(written)} is not an SPDX id, so licence tools will not recognise it", None
        # SPDX takes `GPL-3.0` for "only", which "GPL 3" does not say.
        ids = (term.text for term in spdx.parse(meant) or () if term.text.lower() not in written.lower())
        if chosen := next(filter(spdx.is_deprecated, ids), None):
            yield Finding(skill.file, field.value_span, message, _instead_of(chosen), None, severity)
        else:
            yield Finding(skill.file, field.value_span, message, fix.title, fix, severity)


@skill_rule("deprecated-license", Severity.INFO)
def deprecated_license(skill: Skill) -> Iterator[Finding]:
    if (field := _uncommon_license(skill)) is None or skill.memo(_evident_expression) != collapse(field.text or ""):
        return
    for term in spdx.parse(field.text or "") or ():
        if spdx.is_deprecated(term.text):
            yield Finding(
                skill.file, field.value_span, f"SPDX has deprecated the id `{term.text}`", _instead_of(term.text)
            )


def _instead_of(deprecated: str) -> str:
    is_gnu = f"{deprecated}-only" in spdx.license_ids()
    return f"write `{deprecated}-only` or `{deprecated}-or-later`" if is_gnu else "see spdx.org/licenses"


@skill_rule("missing-license-file", Severity.WARNING)
def missing_license_file(skill: Skill) -> Iterator[Finding]:
    if (field := _uncommon_license(skill)) is None:
        return
    for name in skill.memo(_named_files):
        if skill.repository.locate(skill.folder, name).kind not in (PathKind.FILE, PathKind.FOLDER):
            bundled = next((own for own in skill.files if own.upper().startswith(("LICEN", "COPYING"))), None)
            if bundled and "." not in name and bundled.upper().startswith(name + "."):
                continue  # "See LICENSE" may well mean `LICENSE.txt`.
            advice = f"did you mean {quote(bundled)}?" if bundled else "add the file, or write the licence's SPDX id"
            message = f"the skill has no {quote(name)}, so its users cannot read the terms"
            yield Finding(skill.file, field.value_span, message, advice)


@skill_rule("unknown-license", Severity.WARNING)
def unknown_license(skill: Skill) -> Iterator[Finding]:
    if (field := _uncommon_license(skill)) is None or skill.memo(_named_files):
        return
    written = collapse(field.text or "")
    if skill.memo(_evident_expression) or _URL.search(written) or _NOTICE.search(written):
        return
    if named := spdx.id_in_sentence(written):
        message = "this names its licence in a sentence, which licence tools will not recognise"
        yield Finding(skill.file, field.value_span, message, f"write {quote(named)}", severity=Severity.INFO)
        return
    unknown = next((term.text for term in spdx.parse(written) or () if term.id is None), written)
    if unknown not in skill.files:
        message = f"{quote(unknown)} does not identify one known licence, so users cannot tell what they may do"
        yield Finding(skill.file, field.value_span, message, _suggestion(unknown))


def _uncommon_license(skill: Skill) -> Field | None:
    field = skill.frontmatter.get("license")
    if field is None or field.text is None or field.text in spdx.COMMON_IDS:
        return None
    return None if field.is_blank or len(field.text) > _LONGEST else field


def _evident_expression(skill: Skill) -> str | None:
    written = collapse(skill.frontmatter.text("license") or "")
    return None if skill.memo(_named_files) else spdx.evident_expression(written)


def _named_files(skill: Skill) -> list[str]:
    text = _URL.sub("", skill.frontmatter.text("license") or "").strip()
    names = _FILE.findall(text)
    is_in_capitals = text.isupper() or "LICENSE AGREEMENT" in text
    is_name_in_capitals = names == ["LICENSE"] and text != "LICENSE" and is_in_capitals and not _POINTS.search(text)
    return [] if is_name_in_capitals else list(dict.fromkeys(names))


def _rewriting(skill: Skill, field: Field, expression: str) -> Fix:
    start, end = field.value_span
    is_quoted = field.node is not None and field.node.style in ("'", '"') and skill.file.text[start] in "'\""
    span = Span(start + 1, end - 1) if is_quoted else field.value_span
    return replacing(span, expression, f"write {quote(expression)}", Safety.SAFE)


def _suggestion(name: str) -> str:
    if family := spdx.family_of(name):
        return f"say which one, such as {' or '.join(map(quote, family))}"
    if len(listed := _SEPARATOR.split(name)) > 1 and (either := spdx.evident_expression(" OR ".join(listed))):
        return f"write {quote(either)} if users may choose, or join them with `AND` if all apply"
    ids = {spdx_id.lower(): spdx_id for spdx_id in (*spdx.license_ids(), *spdx.exception_ids())}
    nearest = closest(name.lower().replace(" license", "").replace(" licence", ""), ids, cutoff=0.66)
    return f"did you mean `{ids[nearest]}`?" if nearest else "write an SPDX id such as `MIT`, or name a bundled file"
