"""Finds the packages and the version of Python that a skill says it needs."""

import re
from collections.abc import Callable, Iterable, Iterator

from skilllint.fs.paths import is_within, join, name_of, parent_of, upward
from skilllint.lazy import cached, regex
from skilllint.model.file import File
from skilllint.model.references.resolver import MOST_FOLDERS_ABOVE, is_in_a_plugin
from skilllint.model.scripts.facts import language_of
from skilllint.model.scripts.packages import is_common_word, is_known, normalized
from skilllint.model.scripts.reach import reached_scripts
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.syntax.text import Span

_MANIFESTS = (
    *("package.json", "package-lock.json", "pyproject.toml", "setup.py", "setup.cfg", "Pipfile", "uv.lock"),
    *("poetry.lock", "environment.yml", "environment.yaml", "pixi.toml", "deno.json", "tsconfig.json", "Dockerfile"),
)
_MOST_SKIMMED_NAMES = 60  # For more, it is quicker to list the names of every file.
_NAME = regex(r"@?[A-Za-z0-9_][\w./-]{0,100}+", re.ASCII)
_FILE_NAME = regex(r"\.(?:py|md|sh|json|ya?ml|txt|toml)\.?\Z")
_INSTALLS = (
    r"install|dependenc|prerequisite|requirements|--with|\b(?:uv|pnpm|yarn|bun|poetry) add|\bnpm i\b"
    r"|依赖|安装|依存|의존|설치"
)
_CUE_IN_CODE = regex(rf"(?i){_INSTALLS}|\brequires\b")
_CUE_IN_PROSE = regex(
    rf"(?i){_INSTALLS}|\b(?:pip3?|npm|librar(?:y|ies)|packages?|python3?(?! \S*\.py| -m))\b"
    r"|^\W*+(?:requires|needs)\b"
)
# Every cue holds one of these, which `re` finds five times faster.
_PART_OF_CUE = regex(r"stall|pendenc|qui[rs]|--with| add|npm|pip|librar|kage|ython|needs|依|安|의|설")
_CODE_SPAN = regex(r"`(@?[\w./-]{1,80}+)(?:[<>=~\[][^`\n]{0,40}+)?`")
_INSTALLED = regex(r"(?:\bpip3? install|\buv add|\bconda install|--with) ([^\n`|&;#\"')]{1,500}+)")
_DEPENDENCY_LIST = regex(r"(?m)^[# ]*+dependencies *+= *+\[((?>(?:[^\]\"']++|\"[^\"\n]*+\"|'[^'\n]*+')*))")
_QUOTED_NAME = regex(r"""["']([A-Za-z][\w.-]*+)[^"'\n]*+["']""")
_FIRST_NAME = regex(r"(?m)^[A-Za-z][\w.-]*+")
_REQUIRES_PYTHON = regex(r"""(?m)^[# ]*+requires-python *+= *+["'](?:>=|~=|==|>) ?3\.(\d{1,2}+)""")
_PYTHON_VERSION = regex(r"(?i)\b(?<!\w-)python3?[\s*_`:|(\"']{0,6}+(?:version |v|>=|≥|~=)? ?3\.(\d{1,2}+)")
_OR_LATER = regex(r"(?i)(?:\.\d++)?[*`]*+ ?(?:\+|(?:or|and) (?:later|newer|higher|above|up)|以上|及以上|或更高|이상)")
_REQUIREMENT_CUE = regex(rf"(?i){_INSTALLS}|requir|depends|needs|stdlib|standard library|runs on|compatib")


class _Names(NamedTuple):
    declared: set[str]
    """The names that stand where packages are listed."""
    mentioned: set[str]


class StatedVersion(NamedTuple):
    minor: int
    file: File
    span: Span


class Declarations:
    def __init__(self, skill: Skill) -> None:
        self._skill = skill
        self._skims_left = _MOST_SKIMMED_NAMES
        self._seen: _Names | None = None
        """The names of all the files together, once each has been read."""

    @cached
    def _files(self) -> list[File]:
        """Return the skill's texts and the manifests of the folders above it, the likeliest first."""
        skill, disk = self._skill, self._skill.repository.disk
        above = [*upward(skill.folder, skill.repository.top)][1 : MOST_FOLDERS_ABOVE + 1]
        reached = [file for file in reached_scripts(skill) if not is_within(file.path, skill.folder)]
        around = dict.fromkeys(top for file in reached for top in upward(parent_of(file.path), skill.repository.top))
        folders = dict.fromkeys([*above, *around])
        paths = [join(folder, name) for folder in folders for name in disk.names_where(folder, is_manifest)]
        paths += (join(folder, "SKILL.md") for folder in around if disk.has(folder, "SKILL.md"))
        if reached and (plugin := plugin_folder(skill)):  # A plugin's own scripts are described there.
            paths.append(join(plugin, "README.md"))
        outer = [*reached, *map(skill.file_at, paths)]
        own = [file for file in skill.files.values() if _may_declare(file) and file is not skill.file]
        return [skill.file, *sorted([*own, *outer], key=lambda file: (not is_manifest(file.name), len(file.data)))]

    def names_any(self, packages: Iterable[str], *, by_any_mention: bool = True) -> bool:
        """Return whether one of the packages is declared. A name that is no common word need only be mentioned."""
        wanted = set(map(normalized, packages))
        distinct = {name for name in wanted if by_any_mention and not is_common_word(name)}
        if self._skims_left >= len(wanted):
            self._skims_left -= len(wanted)
            return any(
                _has_name(file, _all_words, distinct) or _has_name(file, _listed_words, wanted)
                for file in self._files
                if _may_name(file, wanted)
            )
        if self._seen is None:
            words = ({word for file in self._files for word in file.memo(of)} for of in (_listed_words, _all_words))
            self._seen = _Names(*map(_names_of, words))
        return not (wanted.isdisjoint(self._seen.declared) and distinct.isdisjoint(self._seen.mentioned))

    @cached
    def unknown_distributions(self) -> set[str]:
        """Return the Python packages that are installed, of which the tables do not tell what they supply."""
        return {normalized(name) for file in self._files for name in _requirements(file) if not is_known(name)}


def plugin_folder(skill: Skill) -> str | None:
    """Return the folder of the plugin with which a skill is installed, if there is one."""
    folder = skill.library.folder
    return folder if is_in_a_plugin(skill) or name_of(parent_of(folder)) == "plugins" else None


def is_asked_for(skill: Skill, name: str) -> bool:
    """Return whether the skill file names another skill or a folder where it says what is needed."""
    return name in skill.memo(_requirement_text)


def _requirement_text(skill: Skill) -> str:
    lines, in_section = [], False
    for line in skill.file.text.splitlines():
        has_cue = _REQUIREMENT_CUE.search(line) is not None
        in_section = has_cue if line.startswith("##") else in_section
        lines += [line] if has_cue or in_section else []
    return "\n".join(lines)


def is_shipped(skill: Skill, file: File) -> bool:
    """Return whether a script is installed with the skill, and so is not one of the project around it."""
    return is_within(file.path, plugin_folder(skill) or skill.folder)


def is_manifest(name: str) -> bool:
    return name_of(name) in _MANIFESTS or ("requirements" in name and name.endswith((".txt", ".in")))


def _may_declare(file: File) -> bool:
    is_text = file.is_markdown or file.suffix in (".txt", ".yaml", ".yml", ".toml", ".rst", ".ps1", "")
    return is_text or is_manifest(file.name) or language_of(file) is not None


def _may_name(file: File, names: set[str]) -> bool:
    text = file.memo(_lowered)
    return any(all(piece in text for piece in name.replace("/", "-").split("-")) for name in names)


def _lowered(file: File) -> str:
    return file.text.lower()


def _has_name(file: File, words_of: Callable[[File], set[str]], names: set[str]) -> bool:
    for name in names:
        piece = max(name.replace("/", "-").split("-"), key=len)
        if name in _names_of(word for word in file.memo(words_of) if piece in word.lower()):
            return True
    return False


def _listed_words(file: File) -> set[str]:
    """Return the words that stand where packages are listed."""
    if is_manifest(file.name):
        return set(_NAME.findall(file.memo(_lowered)))
    is_prose = language_of(file) is None
    lines = [*_listing_lines(file.text, is_prose=is_prose), *(_CODE_SPAN.findall(file.text) if is_prose else ())]
    return set(_NAME.findall("\n".join(lines)))


def _all_words(file: File) -> set[str]:
    """Return the words of a document. Those of a script or a manifest count only where they are listed."""
    return set() if is_manifest(file.name) or language_of(file) else set(_NAME.findall(file.text))


def _listing_lines(text: str, *, is_prose: bool) -> Iterator[str]:
    """Yield the lines that speak of what to install, and those of a list or section that such a line opens."""
    cue, in_section, in_list = _CUE_IN_PROSE if is_prose else _CUE_IN_CODE, False, False
    for line in text.splitlines():
        line = line.strip()
        may_have_cue = _PART_OF_CUE.search(line.lower())
        has_cue = bool(may_have_cue and cue.search(line)) or (is_prose and line.startswith("compatibility:"))
        if is_prose and line.startswith("##"):
            in_section = _REQUIREMENT_CUE.search(line) is not None
        if (has_cue or in_list or in_section) and not line.startswith(("import ", "from ", "description:")):
            yield line
        in_list = (has_cue and line.endswith((":", "[", "(", "\\", "**", ">", "|", ">-"))) or (
            in_list and line not in ("", "# ///", "---")
        )


def _names_of(words: Iterable[str]) -> set[str]:
    """Return each name among words, with its shorter forms: `google-cloud-storage` gives `google-cloud` too."""
    names = set()
    for word in words:
        if (_FILE_NAME.search(word) and not is_known(word)) or word.endswith("/") or _is_variable_or_acronym(word):
            continue
        whole = normalized(word).rstrip("-")
        names.add("/".join(whole.split("/")[:2]))
        for part in whole.split("/")[:6]:
            pieces = part.split("-")[:5]
            names.update("-".join(pieces[: length + 1]) for length in range(len(pieces)))
    return names


def _is_variable_or_acronym(word: str) -> bool:
    return word.isupper() and ("_" in word or is_common_word(word.lower().rstrip(".")))


def listed_requirements(file: File) -> Iterator[tuple[str, int]]:
    """Yield each Python package of a requirements file or a `dependencies` list, with its offset."""
    text = file.text
    if is_manifest(file.name) and file.suffix in (".txt", ".in"):
        yield from ((name[0], name.start()) for name in _FIRST_NAME.finditer(text))
    for listed in _DEPENDENCY_LIST.finditer(text) if "dependencies" in text else ():
        yield from ((name[1], name.start()) for name in _QUOTED_NAME.finditer(text, *listed.span(1)))


def _requirements(file: File) -> Iterator[str]:
    text = file.text
    yield from (name for name, _ in listed_requirements(file))
    for words in _INSTALLED.findall(text) if "install" in text or "--with" in text or "uv add" in text else ():
        for word in words.split()[:1] if not file.is_markdown else words.split():
            if word in ("-e", ".") or word.startswith("git+"):
                yield "a project"
            elif (name := _FIRST_NAME.match(word)) and "/" not in word and not _FILE_NAME.search(word):
                yield name[0]


def inline_python_version(file: File) -> StatedVersion | None:
    """Return the least version that a script's inline metadata, or a `pyproject.toml`, asks for."""
    found = _REQUIRES_PYTHON.search(file.text) if "requires-python" in file.text else None
    return StatedVersion(int(found[1]), file, Span(*found.span())) if found else None


def stated_python_version(skill: Skill) -> StatedVersion | None:
    """Return the least version of Python that a skill says it works with. Of several, the newest counts."""
    file, field = skill.file, skill.frontmatter.get("compatibility")
    found = list(_PYTHON_VERSION.finditer(file.text)) if "3." in file.text else []
    stated = [match for match in found if field and field.value_span.start <= match.start() < field.value_span.end]
    if not stated and any(_is_a_requirement(file, match.start(), match.end()) for match in found[:100]):
        stated = found
    if stated:
        newest = max(stated, key=lambda match: int(match[1]))
        return StatedVersion(int(newest[1]), file, Span(*newest.span()))
    projects = (other for other in skill.files.values() if name_of(other.name) == "pyproject.toml")
    is_own = (other for other in projects if parent_of(other.path) in (skill.folder, join(skill.folder, "scripts")))
    return next(filter(None, map(inline_python_version, is_own)), None)


def _is_a_requirement(file: File, start: int, end: int) -> bool:
    """Return whether a version is given as the least, in a line or under a heading about what is needed."""
    text = file.text
    line = text[max(text.rfind("\n", 0, start), start - 200, 0) : end + 80].strip().partition("\n")[0]
    heading = text[(at := text.rfind("\n#", 0, start) + 1) : at + 80].partition("\n")[0]
    is_least = _OR_LATER.match(text, end) or ">=" in text[start:end] or "≥" in text[start:end]
    return bool(is_least and _REQUIREMENT_CUE.search(f"{heading} {line}"))
