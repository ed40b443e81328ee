"""The commands that Claude Code runs without a grant."""

from collections.abc import Sequence

from skilllint.lazy import regex
from skilllint.syntax.shell import Word


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_PLAIN = _set("""cat head tail wc stat strings hexdump od nl cut paste column tac rev fold expand unexpand fmt comm cmp
    diff du df ls basename dirname realpath readlink pr tsort tr seq sleep expr id uname free nproc locale groups uptime
    cal which type echo printf test [ [[ true false cd numfmt history arch""")
_WITH_KNOWN_OPTIONS = _set("""grep egrep fgrep rg fd fdfind find sort file tree jq date hostname ps pgrep lsof base64
    sha256sum sha1sum md5sum help netstat ss man tput ifconfig""")
_WHOLE_COMMANDS = (
    *("pwd", "whoami", "node -v", "node --version", "python --version", "python3 --version", "ip addr"),
    *("claude -h", "claude --help", "git remote", "git remote -v", "git remote --verbose"),
)
_GIT = _set("""status diff log show blame shortlog reflog grep describe rev-parse rev-list merge-base ls-files ls-remote
    cat-file for-each-ref branch tag""")
_SUBCOMMANDS = (
    *("git stash list ", "git stash show ", "git worktree list ", "git config --get ", "git remote show -n "),
    *("docker ps ", "docker images ", "docker logs ", "docker inspect "),
)
# The real program lists the options that it accepts. These are the ones that it was seen to refuse: `=` stands for any
# value after an equals sign, and `+` for a value that is joined to the letter.
_REFUSED_OPTIONS = {
    "git log": """-n+ -S+ -i -E -g -M -w -z --color= --summary --raw --invert-grep --count --abbrev= --decorate= --stat=
        --not --dirstat --show-signature --no-renames --parents --output=""",
    "git diff": """-U -U+ -w -b -z --unified= --merge-base --color= --patch --raw --relative --compact-summary --stat=
        --no-prefix --submodule --output=""",
    "git status": "-u -u+ -z --porcelain= --show-stash --ignore-submodules",
    "git branch": "--format --format= -d -D -m -M",
    "git tag": "-n --format= -d -a",
    "git stash": "--format=",
    "git for-each-ref": "--format=",
    "git rev-parse": "-q --quiet --git-path --path-format= --show-superproject-working-tree",
    "git rev-list": "--left-right",
    "git describe": "--all --first-parent",
    "sort": "-k+ -t+ -o",
    "date": "-I+ -v -v+ --iso-8601",
    "rg": "--files -g+",
    "jq": "--arg",
    "test": "-a -o",
    "[": "-a -o",
}
_LISTING = _set("-l --list --contains --no-contains --merged --no-merged --points-at --sort")
_AFTER_XARGS = _set("echo printf wc grep head tail")
_PRINTS_LINES = regex(r"(?:\d++(?:,\d++)?)?p(?>(?:;(?:\d++(?:,\d++)?)?p)*)")
_SUBSTITUTES = regex(r"s/[^/$;]*+(?<!\\)/[^/$;]*+/[giI\d]*+")
_UNQUOTED_GLOB = regex(r"""[^'"\\*?]*+[*?]""")


def is_read_only(words: Sequence[Word], written: Sequence[str]) -> bool:
    """Return whether a simple command needs no grant. `written` has each word with its quotes."""
    texts = [word.text for word in words]
    program, line = texts[0], " ".join(texts)
    if line in _WHOLE_COMMANDS:
        return True
    name = " ".join(texts[:2]) if program == "git" else program
    arguments = texts[len(name.split()) :]
    refused = _REFUSED_OPTIONS.get(name, "").split()
    if any(_option_form(argument) in refused for argument in arguments):
        return False
    if program in _PLAIN:
        is_printing = program in ("echo", "printf")
        return "$?" not in line and (is_printing or not any("$" in word.text for word in words if word.is_literal))
    if program != "find" and any("$" in text.removeprefix("$HOME") or ("{" in text and ".." in text) for text in texts):
        return False
    if program in ("find", "sort", "git") and any(map(_UNQUOTED_GLOB.match, written)):
        return False
    return _has_read_only_form(name, arguments) or f"{line} ".startswith(_SUBCOMMANDS)


def _option_form(argument: str) -> str:
    if argument.startswith("--"):
        return "".join(argument.partition("=")[:2])
    return argument[:2] + "+" if argument.startswith("-") and len(argument) > 2 else argument


def _has_read_only_form(name: str, arguments: list[str]) -> bool:
    operands = [argument for argument in arguments if not argument.startswith("-")]
    if name in ("git branch", "git tag"):
        return not operands or not _LISTING.isdisjoint(arguments)
    if name == "uniq":
        return not operands
    if name == "xargs":
        options = arguments[: arguments.index(operands[0])] if operands else arguments
        return _AFTER_XARGS.issuperset(operands[:1]) and all(len(option) == 2 and option != "-I" for option in options)
    if name == "sed" and operands:
        flags = set(arguments).difference(operands)
        if "-n" in flags:
            return flags <= {"-n", "-E", "-r"} and bool(_PRINTS_LINES.fullmatch(operands[0]))
        return flags <= {"-E", "-r"} and len(operands) == 1 and bool(_SUBSTITUTES.fullmatch(operands[0]))
    return name in _WITH_KNOWN_OPTIONS or (name.startswith("git ") and name[4:] in _GIT)
