"""What each common frontmatter key means, and the values that it takes. `Runtime.fields` says who reads it."""

from skilllint.records import NamedTuple

BOOLEANS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
RESTRICTING_VALUE = {"disable-model-invocation": True, "user-invocable": False}
"""The value with which each switch restricts a skill."""
_BOOLEAN = ("true", "false")


class Key(NamedTuple):
    meaning: str
    values: tuple[str, ...] = ()
    """The words worth offering. Empty for free text, a list or a map."""
    is_closed: bool = False
    """Whether no other word has an effect."""


KEYS = {
    "name": Key("The skill's name: up to 64 lower-case letters, digits and single hyphens, equal to its folder."),
    "description": Key("What the skill does and when to use it, in up to 1,024 characters. Agents choose by this."),
    "license": Key("An SPDX id or expression, or the name of a bundled licence file."),
    "compatibility": Key("What the skill needs from its environment, in up to 500 characters."),
    "metadata": Key("A map for anything else, such as a version, an author or tags."),
    "allowed-tools": Key("The tools that run without approval while the skill is active, such as `Bash(git add:*)`."),
    "disallowed-tools": Key("The tools that are taken away while the skill is active."),
    "when_to_use": Key("More on when to use the skill. The model sees it after the description."),
    "argument-hint": Key('What the `/` menu shows for the arguments. Quote it: `"[version]"`.'),
    "arguments": Key("Names for the arguments, in order. The body uses each as `$name`."),
    "disable-model-invocation": Key("`true` hides the skill from the model, so only the user starts it.", _BOOLEAN),
    "user-invocable": Key("`false` hides the skill from the `/` menu, so only the model starts it.", _BOOLEAN),
    "model": Key("The model to use while the skill is active.", ("inherit", "haiku", "sonnet", "opus")),
    "effort": Key("How hard the model thinks in this skill.", ("low", "medium", "high", "xhigh", "max"), True),
    "context": Key("`fork` runs the skill in a subagent, without the conversation.", ("fork", "inline"), True),
    "agent": Key("The kind of subagent for `context: fork`.", ("general-purpose", "Explore", "Plan")),
    "background": Key("`false` makes the conversation wait for a skill with `context: fork`.", _BOOLEAN),
    "hooks": Key("Hooks that are in force while the skill is active: a map from event to matchers."),
    "paths": Key("Globs, as a list or between commas. The skill is offered only once a matching file is in use."),
    "globs": Key("The older spelling of `paths`."),
    "shell": Key("The shell for the body's ``!`command` `` lines.", ("bash", "powershell"), True),
    "icon": Key("The icon shown beside the skill."),
    "color": Key(
        "The colour of the skill's badge.",
        ("default", "green", "cyan", "blue", "purple", "magenta", "orange", "yellow", "red", "brand"),
        True,
    ),
    "scope": Key("Which agent gets the skill: the app's, the coding agent, or both.", ("runtime", "dev", "both"), True),
    "tags": Key("Labels to find the skill by in the library."),
}
