"""The open documents, and a workspace that lives from one keystroke to the next."""

from collections.abc import Callable, Collection
from typing import TypeVar

from skilllint.config import Options, SettingsError
from skilllint.engine.results import Report
from skilllint.engine.run import check_selection, find_all
from skilllint.fs.paths import is_within_any, name_of, parent_of, upward
from skilllint.fs.watched import PROJECT_SUFFIXES, WatchedFileSystem
from skilllint.model.discovery import Selection, enclosing_skill_file
from skilllint.model.file import File
from skilllint.model.skill import Skill
from skilllint.model.workspace import Workspace
from skilllint.records import NamedTuple
from skilllint.server.document import OpenDocument, PositionEncoder
from skilllint.syntax.text import decode

_Result = TypeVar("_Result")


class SessionResult(NamedTuple):
    selection: Selection
    report: Report


class OpenSkillFile(NamedTuple):
    """An open document as a file of its skill."""

    skill: Skill
    file: File
    encoder: PositionEncoder


class Session:
    def __init__(self) -> None:
        self.folders: dict[str, str] = {}
        """The editor's spelling of each workspace folder, by real path."""
        self.documents: dict[str, OpenDocument] = {}
        """The open documents, by URI."""
        self.disk = WatchedFileSystem({})
        self.broken: dict[str, SettingsError] = {}
        """The invalid settings, schemas and baselines, by path. They are ignored until they are corrected."""
        self.is_approximate = False
        """Whether an edit may have changed more than was read again."""
        self._workspace: Workspace | None = None
        self._skill_folders: set[str] = set()
        self._manifests: set[str] = set()
        self._files: dict[str, dict[tuple[Skill, str], File]] = {}
        """The bundled files by path, cached so that an edit to one does not parse the others again."""

    def reset(self) -> None:
        """Drop the workspace, so that everything is read again when it is next needed."""
        self._workspace, self.broken, self.is_approximate = None, {}, False

    def edit(self, document: OpenDocument, text: str, version: int) -> bool:
        """Record a document's new text, and return whether any finding can depend on it."""
        document.text, document.version, document.is_edited = text, version, True
        self.disk.files[document.target] = document.data
        if self._workspace is None or document.path in self.broken:
            self.reset()
            return True
        is_manifest, is_content = document.path in self._manifests, self._is_skill_content(document.path)
        if not (is_manifest or is_content or document.target in self.disk.was_read):
            return False
        folder = next((above for above in upward(document.path) if above in self._skill_folders), document.path)
        if (is_manifest or is_content) and not self.disk.has_changed_around(folder):
            self._files.pop(document.target, None)
            self._workspace.reread(document.path)
            # A manifest can change the targets of any skill, and a linked file can be another skill's.
            self.is_approximate |= is_manifest or document.path != document.target
        else:
            self.reset()
        return True

    def _is_skill_content(self, path: str) -> bool:
        is_project_file = parent_of(path) in self._skill_folders and path.endswith(PROJECT_SUFFIXES)
        return not is_project_file and not path.endswith(".toml") and is_within_any(path, self._skill_folders)

    def check(self, documents: Collection[OpenDocument]) -> SessionResult:
        return self._despite_bad_settings(lambda: self._check(documents))

    def _check(self, documents: Collection[OpenDocument]) -> SessionResult:
        selection = self._select(documents)
        try:
            report = check_selection(selection)
        except SettingsError as error:
            report = find_all(selection)  # If this succeeds, the fault lay in a baseline.
            self.broken.setdefault(error.path, error)
        self._skill_folders.update(skill.folder for skill in selection.skills.values())
        self._manifests.update(file.path for library in selection.libraries.values() for file in library.files)
        return SessionResult(selection, report)

    def opened(self, uri: str) -> OpenSkillFile | None:
        """Return an open document as a file of its skill, or None if it belongs to no skill."""
        document = self.documents.get(uri)
        return self._despite_bad_settings(lambda: self._opened(document)) if document else None

    def _opened(self, document: OpenDocument) -> OpenSkillFile | None:
        for skill in self._select([document]).skills.values():
            for file in skill.files.values():
                if file.path in (document.path, document.target) and file.is_text:
                    return OpenSkillFile(skill, file, document.encoder())
        return None

    def _despite_bad_settings(self, work: Callable[[], _Result]) -> _Result:
        while True:
            try:
                return work()
            except SettingsError as error:
                if error.path in self.broken:
                    raise
                self.broken[error.path], self._workspace = error, None

    def depends_on(self, path: str) -> bool:
        """Return whether a file event can change a finding. A build or an install sends thousands that cannot."""
        real = self.disk.in_real_folder(path)
        return self._workspace is None or self.disk.is_watching(real) or self.disk.is_watching(parent_of(real))

    def documents_at(self, path: str) -> list[OpenDocument]:
        return [document for document in self.documents.values() if path in (document.path, document.target)]

    def encoder(self, path: str) -> PositionEncoder:
        """Return a file's position encoder. Call it only for a file with a diagnostic, which is safe to read."""
        if documents := self.documents_at(path):
            return documents[0].encoder()
        return PositionEncoder(decode(self.disk.read_saved(path)))

    @property
    def workspace(self) -> Workspace:
        if self._workspace is None:
            self._workspace = self._load()
        return self._workspace

    def _load(self) -> Workspace:
        # A settings file is taken away, and a schema gives way to one that allows everything.
        set_aside = {path: None if path.endswith(".toml") else b"{}" for path in self.broken}
        self.disk = WatchedFileSystem({document.target: b"" for document in self.documents.values()} | set_aside)
        # Where two documents are one file, the one with edits speaks for it.
        for document in sorted(self.documents.values(), key=lambda document: document.is_edited):
            document.saved = self.disk.read_saved(document.target)
            self.disk.files[document.target] = document.data
        for path, stand_in in set_aside.items():
            self.disk.files[path] = stand_in
            self.disk.watch(path)
        self._skill_folders, self._manifests, self._files = set(), set(), {}
        workspace = Workspace(Options(), self.disk, named=())
        for folder in sorted(self.folders):  # Without git, these bound the project, as the working folder would.
            Selection(workspace).repository_around(folder)
        return workspace

    def _select(self, documents: Collection[OpenDocument]) -> Selection:
        selection = Selection(self.workspace)
        self.workspace.scope.clear()
        for document in documents:
            if document.path not in self.broken:
                selection.add_path(self._path_to_name(document, selection))
        for skill in selection.skills.values():
            skill.release()  # It may hold files from before the last edit.
            for name, file in skill.files.items():
                if file is not skill.file:
                    skill.files[name] = self._files.setdefault(file.path, {}).setdefault((skill, name), file)
        return selection

    def _path_to_name(self, document: OpenDocument, selection: Selection) -> str:
        """Return the path to check for a document. Opening an ignored file such as `.env` does not check it."""
        if not self.disk.has(parent_of(document.named), name_of(document.named)):
            return document.target
        repository = selection.repository_around(parent_of(document.path))
        owner = enclosing_skill_file(parent_of(document.path), repository)
        return owner if owner and repository.is_ignored(document.path) else document.named
