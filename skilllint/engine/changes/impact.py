"""Finds the skills and library files that a change could break."""

from collections import Counter
from collections.abc import Iterable, Iterator

from skilllint.config import SETTINGS_FILES
from skilllint.fs.base import NO_SUCH_FILE, Content, EntryKind
from skilllint.fs.git import LINK_MODE
from skilllint.fs.git_diff import Diff
from skilllint.fs.git_tree import BlobReader
from skilllint.fs.paths import below, is_within, is_within_any, join, name_of, parent_of, suffix_of, upward
from skilllint.fs.repository import PathKind, Repository
from skilllint.lazy import cached, regex
from skilllint.model.discovery import enclosing_skill_file
from skilllint.model.file import MARKDOWN_SUFFIXES, File
from skilllint.model.layout import DEPENDENCY_FOLDERS, is_skill_file
from skilllint.model.library import Library
from skilllint.model.manifests import PLUGIN_HOOKS
from skilllint.model.references.attached import attached_to_skill, may_hold_a_secret
from skilllint.model.walk import skill_file_in
from skilllint.model.workspace import Workspace

_MOST_WORDS = 50  # Past this, checking every skill is quicker than searching them.
_WORD = regex(r"[a-z0-9-]+")
_UNESCAPED_END = regex(r"[a-z0-9.-]+")
_PLAIN_NAME = regex(r"[!-~]+")  # git's batch protocol parts its answers at spaces.
_ANCHOR = regex(rb"(?m)^[ \t>*-]*+#.*+|^.++\n *+[=-]++ *+\r?$|(?:\b(?:id|name)=|\{:? ?#)\S++")
_USER_ONLY = regex(rb"disable-model-invocation\W*+\w*+")


def is_own_file(path: str) -> bool:
    """Return whether a file's name is that of skilllint's settings or baseline."""
    return name_of(path).removeprefix(".").startswith(("skilllint.", "skilllint-"))


def is_dependency(path: str, repository: Repository) -> bool:
    return not DEPENDENCY_FOLDERS.isdisjoint(below(path, repository.top).split("/"))


class ChangeImpact:
    def __init__(self, diff: Diff, workspace: Workspace) -> None:
        self._diff = diff
        self._workspace = workspace
        self._top = diff.git.top
        self._repository = workspace.repository(self._top)
        self._disk = self._repository.disk
        self._changed = sorted(filter(self.counts, diff.paths))

    def counts(self, path: str) -> bool:
        return not is_dependency(path, self._repository)

    def may_be_in_a_library(self, path: str) -> bool:
        """Return whether library rules could apply to a path, as a manifest, a stray file or a link."""
        name = f"/{below(path, self._top).lower()}"
        return "skill" in name or "/." in name or name.endswith(".json") or self._disk.entry(path) is EntryKind.LINK

    def owner(self, path: str) -> str | None:
        """Return the skill file of the skill that a path is in, or was in."""
        return enclosing_skill_file(parent_of(self._first_missing(path) or path), self._repository)

    def exists(self, path: str) -> bool:
        return self._first_missing(path) is None

    def _first_missing(self, path: str) -> str | None:
        """Return the topmost part of a path that no longer exists."""
        for step in reversed(list(upward(path, self._top))[:-1]):
            entry = self._disk.entry(step)
            if entry is None or (step != path and entry is not EntryKind.FOLDER):
                return step
        return None

    @cached
    def touched_skills(self) -> set[str]:
        return {owner for path in self._changed if (owner := self.owner(path))}

    def indirectly_changed_skills(self) -> Iterator[str]:
        """Yield the skills that lost a file or link to a changed one. pre-commit names none of their files."""
        yield from (owner for path in self._diff.deleted if self.counts(path) and (owner := self.owner(path)))
        for link in self._links_to(self._outside_skills + sorted(self._diff.deleted)):
            if owner := self.owner(link):
                yield owner

    def deleted_skill_files(self) -> Iterator[str]:
        """Yield the deleted skill files whose folders still hold the rest of the skill."""
        lost = [path for path in self._changed if path in self._diff.deleted and is_skill_file(name_of(path))]
        lost = [path for path in lost if self.exists(parent_of(path)) and not self._is_in_skill(path)]
        if not lost:
            return
        kept = {*self._diff.git.modes, *self._diff.paths} - self._diff.deleted
        filled = _folders_of([path for path in kept if not name_of(path).startswith(".")], self._top)
        groups = _folders_of([path for path in kept if is_skill_file(name_of(path))], self._top)
        yield from (path for path in lost if parent_of(path) in filled and parent_of(path) not in groups)

    def dependents(self) -> Iterator[str]:
        """Yield the unchanged folders, skill files, manifests and links that the change may have broken."""
        outside = self._outside_skills
        yield from filter(None, map(self._configured_folder, outside))
        yield from (path for path in outside if self._disk.entry(path) is EntryKind.LINK)
        yield from self._folders_with_settings_on(outside)
        missing = {self._first_missing(path) or path for path in self._changed if path in self._diff.deleted}
        yield from (link for link in self._links_to(sorted(self._diff.deleted)) if not self.owner(link))
        for folder in sorted(_folders_of(list(missing), self._top)):
            yield from (file.path for file in self._library(folder).manifests.values())
            if self._disk.has(join(folder, "hooks"), "hooks.json"):
                yield join(folder, PLUGIN_HOOKS)
        edited = (path for path in outside if path not in self._diff.deleted)
        pages = (path for path in edited if suffix_of(path) in MARKDOWN_SUFFIXES)  # One can lose a heading.
        words = {_search_word(path) for path in (*missing, *pages)}
        yield from self._skills_mentioning(words.union(self._withdrawn_words()))

    def _withdrawn_words(self) -> Iterator[bytes]:
        """Yield a word for each page of a skill that lost an anchor, and for each skill that became user-only."""
        reader, outside = BlobReader(self._diff.git), set(self._outside_skills)
        for path in self._changed:
            if suffix_of(path) not in MARKDOWN_SUFFIXES or path in outside or path in self._diff.deleted:
                continue
            name, new = below(path, self._top), self._repository.read(path).data
            if path in self._diff.added:
                old = Content(b"")
            else:
                old = reader.read(f"{self._diff.base}:{name}") if _PLAIN_NAME.fullmatch(name) else NO_SUCH_FILE
            if old.problem or Counter(_ANCHOR.findall(old.data)) - Counter(_ANCHOR.findall(new)):
                yield _UNESCAPED_END.findall(name_of(path).lower())[-1].encode() + b"#"
            if is_skill_file(name_of(path)) and set(_USER_ONLY.findall(new)) - set(_USER_ONLY.findall(old.data)):
                yield _search_word(path)

    @cached
    def _outside_skills(self) -> list[str]:
        return [path for path in self._changed if not self._is_in_skill(path)]

    def _is_in_skill(self, path: str) -> bool:
        """Return whether a path is in a skill, other than one at the repository's top, which holds every file."""
        owner = self.owner(path)
        return owner is not None and parent_of(owner) != self._top

    def _configured_folder(self, path: str) -> str | None:
        """Return the folder that a file configures, if it holds settings, ignore rules, a manifest or dependencies."""
        name, folder = name_of(path), parent_of(path)
        if name in (*SETTINGS_FILES, ".gitignore") or is_own_file(name):
            return folder if self.exists(folder) else None
        if name in ("package.json", "Pipfile") or name.startswith("requirements"):
            return folder if self.exists(folder) and self._library(folder).frameworks else None
        if suffix_of(name) != ".json":
            return None
        tools = (above for above in upward(folder, self._top) if above != self._top and name_of(above)[0] == ".")
        folder = parent_of(next(tools, path))
        if not self.exists(folder):
            return None
        return folder if path in self._diff.deleted or below(path, folder) in self._library(folder).manifests else None

    def _library(self, folder: str) -> Library:
        return self._workspace.library(folder, self._repository)

    def _folders_with_settings_on(self, paths: list[str]) -> Iterator[str]:
        """Yield the folders whose settings name one of `paths`, as a baseline or a schema."""
        names = {name_of(path) for path in paths}
        if not names.isdisjoint(map(name_of, self._workspace.options.named_files)):
            yield self._top
        for settings in self._diff.git.modes if names else ():
            if settings.endswith(SETTINGS_FILES):
                text = self._repository.read(settings).data.decode(errors="replace")
                is_ours = is_own_file(settings) or "tool.skilllint" in text
                if is_ours and any(name in text for name in names):
                    yield parent_of(settings)

    def _links_to(self, paths: list[str]) -> Iterator[str]:
        """Yield the links that lead to one of `paths`, to a folder that holds one, or through one."""
        changed, holders = set(paths), _folders_of(paths, self._top)
        for link, mode in self._diff.git.modes.items() if paths else ():
            if mode == LINK_MODE and self.counts(link):
                target = self._disk.real_path(link)
                if is_within_any(target, changed) or (target in holders and not is_within(link, target)):
                    yield link

    def _skills_mentioning(self, words: set[bytes]) -> Iterator[str]:
        if not words:
            return
        if len(words) > _MOST_WORDS:
            yield self._top
            return
        tracked = self._diff.git.modes
        folders = {parent_of(path) for path in tracked if is_skill_file(name_of(path))}
        for path in tracked:
            if suffix_of(path) not in MARKDOWN_SUFFIXES or not self.counts(path):
                continue
            folder = next((above for above in upward(parent_of(path), self._top) if above in folders), None)
            if folder and (name := skill_file_in(folder, self._disk)):
                data = self._repository.read(path).data.lower()
                if any(word in data for word in words):
                    yield join(folder, name)


def _folders_of(paths: list[str], top: str) -> set[str]:
    return {folder for parent in set(map(parent_of, paths)) for folder in upward(parent, top)}


def _search_word(path: str) -> bytes:
    """Return a word that every mention of a file holds, however escaped. A skill file goes by its folder's name."""
    name = name_of(parent_of(path) if is_skill_file(name_of(path)) else path)
    words: list[str] = _WORD.findall((name.rpartition(".")[0] or name).lower())
    return max(words, key=len, default="").encode()


def paths_to_search(changed: Iterable[str], repository: Repository, workspace: Workspace) -> Iterator[str]:
    """Yield the changed files outside skills that could hold a secret, and the skills that use them.

    Reading every skill is slow, so it is done only once there is such a file.
    """
    outside = (p for p in changed if is_dependency(p, repository) or not enclosing_skill_file(parent_of(p), repository))
    unresolved = {path for path in outside if _may_hold_secret(path, repository, workspace)}
    yield from sorted(path for path in unresolved if not is_dependency(path, repository))
    for path in repository.git.modes if unresolved and repository.git else ():
        if is_skill_file(name_of(path)) and not is_dependency(path, repository) and repository.disk.entry(path):
            skill = workspace.skill(path, repository)
            files, unread = attached_to_skill(skill)
            if not unresolved.isdisjoint([*(file.path for file in files), *unread]):
                yield path
            skill.release()


def _may_hold_secret(path: str, repository: Repository, workspace: Workspace) -> bool:
    if repository.follow(path) != (path, path, PathKind.FILE):
        return False
    folder = parent_of(path)
    while is_dependency(folder, repository):  # A package's own settings are not the project's.
        folder = parent_of(folder)
    return may_hold_a_secret(File(path, name_of(path), repository, workspace.settings.for_folder(folder, repository)))
