"""Reads from a command's words which packages it installs, or fetches and runs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from skilllint.fs.paths import name_of
from skilllint.lazy import regex
from skilllint.syntax.launch import Launch
from skilllint.syntax.shell import Word

_INSTALLERS = {
    **dict.fromkeys(["pip", "brew", "apt", "apt-get", "dnf", "yum", "gem", "conda", "mamba"], ("install",)),
    **dict.fromkeys(["choco", "winget", "scoop", "snap", "pipx", "uv pip", "uv tool"], ("install",)),
    **dict.fromkeys(["npm", "pnpm", "bun", "yarn", "yarn global", "cargo"], ("install", "i", "add")),
    **dict.fromkeys(["uv", "poetry", "pdm", "apk"], ("add",)),
    "go": ("install", "get"),
    "composer": ("require",),
}
_FETCHING_LAUNCHERS = ("npx", "bunx", "uvx", "pipx run", "pnpm dlx", "yarn dlx", "npm exec")
_PACKAGE_OPTIONS = ("--with", "--from", "--package", "--spec")
_VALUED_OPTIONS = frozenset(
    """-r --requirement -c --constraint --channel -i --index --index-url --extra-index-url -t --target --prefix -p
    --python -n --name --registry --group --filter --features --version --path --trusted-host""".split()  # noqa: SIM905
)
_PACKAGE = regex(r"(@?[A-Za-z0-9][\w.+/-]{0,200}+)(?:[\[@=<>~!;].*+)?")
_ADDRESS = regex(r"(?:[a-z+]++://(?:[^/@]*+@)?|github:|git@)([^?#@\s]++)")
_LOCAL_FILE = regex(r"\.(?:txt|whl|tgz|gz|zip|deb|rpm|py|[mc]?[jt]s)\Z")


def installed_packages(launch: Launch) -> Iterator[tuple[str, Word]]:
    """Yield each package's name, without its version, and the word that names it."""
    if launch.program is None:
        return
    program, words = name_of(launch.program.text).rstrip("0123456789."), launch.arguments
    if launch.is_module and launch.script:
        program, words = launch.script.text, launch.script_arguments
    operands = _operands(words)
    if operands and f"{program} {operands[0].text}" in _INSTALLERS:
        program, operands = f"{program} {operands[0].text}", operands[1:]
    named = operands[1:] if operands and operands[0].text in _INSTALLERS.get(program, ()) else []
    if launch.launcher:
        options = launch.options if launch.script else words
        names = (*_PACKAGE_OPTIONS, *["-p"] * (program in ("npx", "bunx")))
        named = [value for option, value in pairwise(options) if option.text in names]
        names_its_own = any(word.text in names[1:] for word in options)
        if launch.launcher in _FETCHING_LAUNCHERS and not names_its_own:
            named += operands[launch.launcher.count(" ") :][:1]
    for word in named:
        if address := _ADDRESS.match(word.text):
            yield address[1], word
        elif (package := _PACKAGE.fullmatch(word.text)) and not _LOCAL_FILE.search(_file_like(package[1], program)):
            yield package[1], word


def _file_like(name: str, program: str) -> str:
    """Return the name unless it is one of npm's, such as `chart.js`, which only look like files."""
    return "" if name.endswith(".js") and program in ("npm", "pnpm", "bun", "yarn") else name


def _operands(words: Sequence[Word]) -> list[Word]:
    before = ["", *(word.text for word in words)]
    return [
        word
        for option, word in zip(before, words, strict=False)
        if not word.text.startswith("-") and option not in _VALUED_OPTIONS and option not in _PACKAGE_OPTIONS
    ]
