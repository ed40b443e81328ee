"""Codex's `agents/openai.yaml`. Codex reports no fault in it, and some faults lift a ban on implicit use."""

from collections.abc import Iterator

from skilllint.findings import WHOLE_FILE, Finding
from skilllint.fs.paths import absolute, is_within, join
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.messages import closest, quote
from skilllint.model.manifests import CLAUDE_PLUGIN, CODEX_PLUGIN
from skilllint.model.openai_yaml import OPENAI_YAML, OpenAiYaml, openai_yaml_of
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes.parsing.openai_yaml import SHAPE, SWITCH
from skilllint.severity import Severity
from skilllint.syntax.text import Span, collapse
from skilllint.syntax.yaml.tree import Kind, Node

_TARGETS = ("codex",)
_BAN = regex(r"""(?im)^[^#\n]{0,80}allow[_-]?implicit[_-]?invocation["']?[ \t]*+:[ \t]*+["']?(?:false|no|off|0)\b""")
_BAN_LIFTED = ", and the model may invoke the skill unasked"
_LONGEST = {"display_name": 64, "short_description": 1024, "default_prompt": 1024}
_COLOUR = regex(r"#[0-9A-Fa-f]{6}")
_OTHER_NAMES = ("agents/openai.yml", "agent/openai.yaml", "openai.yaml", "openai.yml", OPENAI_YAML)
_SECTIONS = {key: section for section, keys in SHAPE.items() for key in keys}
_BY_LETTERS = {key.replace("_", ""): key for key in (*SHAPE, *_SECTIONS)}
_MOST_KEYS = 50


@skill_rule("invalid-openai-yaml", Severity.WARNING)
def invalid_openai_yaml(skill: Skill) -> Iterator[Finding]:
    if "codex" not in skill.targets:
        return
    read = openai_yaml_of(skill)
    if read is None:
        yield from _misnamed(skill)
        return
    if OPENAI_YAML not in skill.files or read.file.path != skill.files[OPENAI_YAML].path:
        return  # It is ignored by git, excluded, or some other skill's.
    file = skill.files[OPENAI_YAML]
    is_ban_lifted = bool(_BAN.search(file.text)) and not read.bans_implicit_use
    if read.is_past_limit:
        yield Finding(file, WHOLE_FILE, f"{read.rejections[0].cause}, so it was not checked", "shorten it")
        return
    faults = [
        (span, f"{cause}, so Codex ignores the whole file", advice, True) for span, cause, advice in read.rejections
    ]
    for span, message, advice, loses_ban in faults or [*_misplaced_keys(read), *_dropped_values(skill, read)]:
        suffix, severity = (_BAN_LIFTED, Severity.ERROR) if loses_ban and is_ban_lifted else ("", None)
        yield Finding(file, span, message + suffix, advice, None, severity, _TARGETS)


def _misnamed(skill: Skill) -> Iterator[Finding]:
    for name, file in skill.files.items():
        if name != OPENAI_YAML and name.lower() in _OTHER_NAMES and file.is_text:
            has_ban = bool(_BAN.search(file.text))
            if has_ban or "interface:" in file.text:
                message = f"Codex reads only `{OPENAI_YAML}`, so it ignores this file{_BAN_LIFTED * has_ban}"
                severity = Severity.ERROR if has_ban else None
                yield Finding(file, WHOLE_FILE, message, f"move it to `{OPENAI_YAML}`", None, severity, _TARGETS)


_Fault = tuple[Span, str, str, bool]
"""A span, a message, advice, and whether the fault would lose a ban."""


def _misplaced_keys(read: OpenAiYaml) -> Iterator[_Fault]:
    """Yield the keys that Codex knows by another spelling or in another place, one for each section that they miss."""
    top = read.root.pairs()[:_MOST_KEYS] if read.root else []
    keys = [("", key, value) for key, value in top]
    keys += ((outer.text, key, value) for outer, inner in top for key, value in inner.pairs()[:_MOST_KEYS])
    reported = set[str]()
    for section, key, value in keys:
        if key.text in SHAPE.get(section, ()) or (not section and key.text in SHAPE):
            continue
        letters = key.text.lower().replace("_", "").replace("-", "")
        near = letters if letters in _BY_LETTERS else closest(letters, SHAPE, 0.8) or closest(letters, _BY_LETTERS, 0.9)
        meant = _BY_LETTERS.get(near or "")
        home = _SECTIONS.get(meant or "", "")
        if meant is None or meant in ("tools", "products", "dependencies") or (home or meant) in reported:
            continue
        if not _is_lost(read, meant, value):
            continue
        reported.add(home or meant)
        place = f"under `{home}:`" if home else "at the top, with no indentation"
        if section == home:
            message, advice = f"Codex does not know {quote(key.text)}, so it ignores it", f"write `{meant}`"
        else:
            message, advice = f"Codex ignores {quote(key.text)} here", f"write `{meant}` and any like it {place}"
        yield Span(key.start, key.end), message, advice, meant in (SWITCH, "policy")


def _is_lost(read: OpenAiYaml, key: str, value: Node) -> bool:
    """Return whether Codex would act otherwise if it read this value as that of `key`."""
    if key in SHAPE:
        return any(_is_lost(read, name.text, inner) for name, inner in value.pairs() if name.text in SHAPE[key])
    is_default = key == SWITCH and value.text.lower() == "true"
    return not is_default and read.at(_SECTIONS[key], key) is None


def _dropped_values(skill: Skill, read: OpenAiYaml) -> Iterator[_Fault]:
    for key, most in _LONGEST.items():
        if (node := read.at("interface", key)) and len(collapse(node.text)) > most:
            yield _dropped(node, f"`{key}` is over {most:,} characters long", "shorten it")
    if (node := read.at("interface", "brand_color")) and node.text and not _COLOUR.fullmatch(node.text.strip()):
        yield _dropped(node, "`brand_color` is not six hexadecimal digits", 'write `"#RRGGBB"`, in quotes')
    for node in read.icons:
        if node.kind is Kind.SCALAR and (fault := _icon_fault(skill, node.text)):
            yield Span(node.start, node.end), f"{quote(node.text)} {fault[0]}, so Codex shows no icon", fault[1], False


def _dropped(node: Node, cause: str, advice: str) -> _Fault:
    return Span(node.start, node.end), f"{cause}, so Codex drops it", advice, False


def _icon_fault(skill: Skill, written: str) -> tuple[str, str] | None:
    parts, plugin = [part for part in written.split("/") if part not in ("", ".")], skill.library
    if ".." in parts and not plugin.manifests.keys().isdisjoint([CODEX_PLUGIN, CLAUDE_PLUGIN]):
        is_allowed = is_within(absolute(join(skill.folder, written)), join(plugin.folder, "assets"))
    else:
        is_allowed = parts[:1] == ["assets"] and ".." not in parts and not written.startswith("/")
    if not is_allowed:
        name = written.replace("\\", "/").rpartition("/")[2]
        return "is not a plain path into `assets/`", f"write {quote('./assets/' + name)}, from the skill's folder"
    kind, _, spelling = skill.repository.locate(skill.folder, written)
    if kind in (PathKind.MISSING, PathKind.FOLDER):
        return "names no file", "add the file, or delete the key"
    if kind is PathKind.FILE and spelling != written:
        return "differs in letter case from the file on disk", f"write {quote(spelling)}"
    return None
