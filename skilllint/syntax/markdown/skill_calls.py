"""Finds the places where a text has the agent call another skill."""

from skilllint.lazy import regex

_NAME = r"(?:([\w-]{1,64}+):)?(\w[\w-]{0,63}+)(?![/:]\w|\.\w)"
TOOL_CALL = regex(rf"""Skill\( ?\{{? ?(?:(?:skill|name|command)"?[:=] ?)?["']?/?{_NAME}""", start=r"Skill\(")
NAMED_TOOL = regex(
    rf"""Skill`?\** tool\b[^`"/\n.]{{0,40}}+(?:[`"]skill[:=] ?"?|[`"]/?|/){_NAME}""", start=r"Skill`?\** tool"
)
CALL_IN_PROSE = regex(
    rf"(?:[Ii]nvoke|[Cc]all|[Rr]un|[Uu]se|[Ll]oad) (?:the |skill )?\**+"
    rf"(?:`?/|`?(?=[\w:-]++`?\** skill)|(?<=[el] )`){_NAME}",
    start=r"(?:[Ii]nvoke|[Cc]all|[Rr]un|[Uu]se|[Ll]oad) (?:the |skill )?\**(?:[`/]|[\w:?-]+\** skill|[\w:?-]+`)",
)
SKILL_CALLS = (TOOL_CALL, NAMED_TOOL, CALL_IN_PROSE)
"""In each pattern, the groups are the plugin's prefix and the skill's name."""
