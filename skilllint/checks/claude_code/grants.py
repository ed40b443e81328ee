"""Entries of `allowed-tools` that are well formed, and yet can match nothing."""

from collections.abc import Iterator

from skilllint.checks.claude_code.fields import claude_fields
from skilllint.checks.claude_code.installation import plugin_name, plugin_of, project_of
from skilllint.checks.claude_code.limits import excess_of
from skilllint.findings import Finding
from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.model.library import Library
from skilllint.model.manifests import CLAUDE_PLUGIN, root_with
from skilllint.model.skill import Skill
from skilllint.model.steps import script_steps
from skilllint.records import NamedTuple
from skilllint.registry import skill_rule
from skilllint.runtimes.claude_permissions.grants import grants_of, matches, split_rules
from skilllint.severity import Severity
from skilllint.syntax.text import Span

_QUOTED = regex(r"""'[^']*+'|"[^"]*+\"""")
_PROGRAM_AND_COLON = regex(r"[a-z][\w.-]++:(?!//)")
_NOT_FILLED_IN = regex(r"\{baseDir\}|\$\{?SKILL_DIR\}?|\$(CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT|PROJECT_DIR))\b")
_FILLED_IN = ("${CLAUDE_SKILL_DIR}/", "${CLAUDE_PLUGIN_ROOT}/")
_OWN_SCRIPT = regex(r"\$\{CLAUDE_SKILL_DIR\}/(scripts/[\w-]++\.(?:py|sh|[cm]?js|ts))(?![\w.])")
_SEVERAL = regex(r"(?<=\*), *+(?=\w)|(?<=:\*) ++(?=[\w -]++:\*)")
_FIRST_WORD = regex(r"\w[\w./-]*+")
_OPERATOR = regex(r" ?(?:\|\|?|&&) ?")
_NOT_IN_TOOL_NAMES = regex(r"[^A-Za-z0-9_-]")


class _DeadGrant(NamedTuple):
    rule: str
    span: Span
    cause: str
    advice: str


@skill_rule("dead-grant", Severity.WARNING)
def dead_grant(skill: Skill) -> Iterator[Finding]:
    for rule, span, cause, advice in skill.memo(_dead_grants):
        message = f"{quote(rule)} {cause}, so Claude Code allows nothing for it"
        yield Finding(
            skill.file, span, message, advice, None, Severity.INFO if _is_idle(skill, rule) else None, ("claude-code",)
        )


def _is_idle(skill: Skill, rule: str) -> bool:
    """Return whether a `Bash(...)` rule is not needed: a bare `Bash` covers it, or no document names its program."""
    if not rule.startswith("Bash(") or "\n" in rule:
        return False
    if any(bare in skill.memo(_rules) for bare in ("Bash", "Bash(*)")):
        return True
    words = [word for part in _SEVERAL.split(rule[5:]) if (word := _FIRST_WORD.search(part))]
    texts = [file.text for file in skill.files.values() if file.is_markdown and file is not skill.file]
    texts.append(skill.file.text[skill.frontmatter.delimiters.body_start :])
    return bool(words) and not any(word[0] in text for word in words for text in texts)


def dead_programs(skill: Skill) -> set[str]:
    """Return the words of the dead grants. The grant's own finding explains why such a program is refused."""
    return set(regex(r"[^\s:(),*|]++").findall(" ".join(grant.rule for grant in skill.memo(_dead_grants))))


def _rules(skill: Skill) -> dict[str, None]:
    """Return the rules in their order, each once."""
    nodes = (field.node for field in claude_fields(skill, "allowed-tools") if field.node)
    return {rule: None for node in nodes for item in node.children or [node] for rule in split_rules(item.text)}


def _dead_grants(skill: Skill) -> list[_DeadGrant]:
    found = []
    for field in () if skill.memo(excess_of) else claude_fields(skill, "allowed-tools"):
        for rule in skill.memo(_rules):
            if fault := _fault(skill, rule):
                start = skill.file.text.find(rule, *field.value_span)
                found.append(_DeadGrant(rule, Span(start, start + len(rule)) if start >= 0 else field.key_span, *fault))
    return found


def _fault(skill: Skill, rule: str) -> tuple[str, str] | None:
    head, _, rest = rule.partition("(")
    if "\n" in head or "\t" in head or rest.partition(")")[2].startswith(("\n", "\t", "Bash(")):
        return "is read as one entry, since only a space or a comma separates entries", "write the tools as a list"
    if rule.startswith("mcp__"):
        return _mcp_fault(skill, rule)
    if head == "Bash" and rule.endswith(")") and (fault := _pattern_fault(skill, rest[:-1])):
        cause, patterns = fault
        return cause, "write " + quote(" ".join(f"Bash({pattern})" for pattern in patterns))
    if head == "Bash" and (script := _OWN_SCRIPT.search(rest)) and script[1] not in skill.files:
        return "names a script that the skill does not have", "correct the path, or remove the rule"
    return None


def _pattern_fault(skill: Skill, pattern: str) -> tuple[str, list[str]] | None:
    """Return why a pattern matches no command, and the patterns that were meant."""
    prefix, bare = pattern.removesuffix(":*"), _QUOTED.sub("''", pattern)
    if ":*," in bare.replace(" ", "") or pattern.count("(") != pattern.count(")"):  # `invalid-tool` reports these.
        return None
    if _SEVERAL.search(bare):
        return "is read as one command", _SEVERAL.split(pattern)
    if (variable := _NOT_FILLED_IN.search(pattern)) and skill.is_installed_for("claude-code"):
        better = pattern.replace(variable[0], f"${{{variable[1] or 'CLAUDE_SKILL_DIR'}}}")
        return f"holds {quote(variable[0])}, which is not filled in", [better]
    if "${CLAUDE_PLUGIN_ROOT}" in pattern and project_of(skill) and not plugin_of(skill):
        return "holds a variable that is filled in only in a plugin", [pattern.replace("PLUGIN_ROOT", "SKILL_DIR")]
    if fault := _script_fault(skill, pattern):
        return fault
    if _OPERATOR.search(bare) and (" && " not in bare or "*" in prefix) and ("*" in bare or " || " not in bare):
        return "spans several commands, which are matched one by one", _OPERATOR.split(pattern)
    if _PROGRAM_AND_COLON.match(prefix) or _has_colon_for_space(skill, prefix):
        words = " ".join(prefix.replace(":", " ").split())
        return "has a colon where the command has a space", [words if prefix == pattern else f"{words} *"]
    if prefix == pattern:
        return ("has a space after its `:*`", [pattern.strip()]) if pattern.rstrip().endswith(":*") else None
    if "*" in prefix or not prefix:
        return "is a literal prefix, in which `*` is not a wildcard", [prefix.removesuffix("*") + "*"]
    if prefix != prefix.strip():
        return "has a space at one end of its prefix", [f"{prefix.strip()}:*"]
    if prefix.endswith("/") and not any(prefix + end in skill.file.text for end in " `\r\n"):
        return "needs a space after the `/`, since `:*` matches whole words", [f"{prefix}*"]
    return None


def _script_fault(skill: Skill, pattern: str) -> tuple[str, list[str]] | None:
    """Return a fault for a bundled script's bare path, if every step runs it by a path that Claude Code fills in."""
    path = next((word for word in pattern.replace(":*", " ").split() if word.removeprefix("./") in skill.files), "")
    script = skill.files.get(path.removeprefix("./"))
    steps = [step for step in script_steps(skill) if step.script is script] if script else []
    if not steps or not all(step.file is skill.file and step.written.startswith(_FILLED_IN) for step in steps):
        return None
    command = " ".join(word.text for word in steps[0].command.words)
    if any(matches(other, command) or steps[0].written in other for other in grants_of(skill.memo(_rules)).patterns):
        return None
    return "names the script by another path than the steps do", [pattern.replace(path, steps[0].written)]


def _has_colon_for_space(skill: Skill, prefix: str) -> bool:
    """Return whether the body runs the command with spaces, and never with the colons."""
    text, start = skill.file.text, skill.frontmatter.delimiters.body_start
    return ":" in prefix and text.find(prefix.replace(":", " "), start) >= 0 > text.find(prefix, start)


def _mcp_fault(skill: Skill, rule: str) -> tuple[str, str] | None:
    server, separator, tool = rule.removeprefix("mcp__").partition("__")
    if "*" in server.partition("(")[0]:
        return "has a wildcard in the server's name", "name each server, as in `mcp__SERVER__*`"
    plugin = None if project_of(skill) else plugin_of(skill)
    if plugin is None:
        return None
    name = plugin_name(plugin)
    for own in plugin.memo(_servers):
        full = _NOT_IN_TOOL_NAMES.sub("_", f"plugin_{name}_{own}")
        is_meant = server in (own, f"plugin_{own}", f"{name}_{own}", f"plugin:{name}:{own}", full.replace("-", "_"))
        if is_meant and server != full and not any(other.startswith(f"mcp__{full}") for other in skill.memo(_rules)):
            return (
                "is not the name that the plugin's own server gets",
                f"write {quote(f'mcp__{full}{separator}{tool}')}",
            )
    return None


def _servers(plugin: Library) -> list[str]:
    own, manifest = (root_with(plugin.manifests.get(name), b"{") for name in (".mcp.json", CLAUDE_PLUGIN))
    tables = [own and (own.at("mcpServers") or own), manifest and manifest.at("mcpServers")]
    return [name for table in tables if table and isinstance(table.data, dict) for name in table.data]
