"""Follows references from the skill file to everything that an agent could be led to."""

from skilllint.fs.paths import name_of, parent_of
from skilllint.fs.repository import PathKind
from skilllint.lazy import cached, regex
from skilllint.model.file import File
from skilllint.model.openai_yaml import OPENAI_YAML, openai_yaml_of
from skilllint.model.references.reference import Reference, references_in
from skilllint.model.roles import holds_no_steps, is_sample_file, is_tooling_file
from skilllint.model.skill import Skill

_SLASH_BEFORE_NO_NAME = regex(r"/(?<=\w/)(?![\w./-]{1,60}+(?![*{<\[$]))")
_NAME_BACKWARDS = regex(r"[\w.-]++")


class ReferenceGraph:
    def __init__(self, skill: Skill) -> None:
        self.skill = skill
        self.documents: dict[File, list[Reference]] = {}
        """This maps the skill file, and each Markdown file that it leads to and is no template, to its references."""
        self.unreached = {file.path: file for file in skill.files.values() if file is not skill.file}
        if OPENAI_YAML in skill.files and (read := openai_yaml_of(skill)):
            for icon in read.icons:
                self.unreached.pop(skill.repository.locate(skill.folder, icon.text).path, None)
        self._folders_named: set[str] = set()
        waiting, unscanned = [skill.file], []
        while waiting:
            self.documents.update((file, references_in(skill, file)) for file in waiting)
            unscanned += waiting
            if not (waiting := self._reached_by_name(waiting)):
                waiting, unscanned = self._reached_by_folder(unscanned), []

    @property
    def unreached_files(self) -> list[File]:
        """Return the files that no reference leads to, except tooling."""
        return [file for file in self.unreached.values() if not is_tooling_file(file.name)]

    @cached
    def followed(self) -> set[File]:
        """Return the documents that a chain of references names, if it passes through no README or the like."""
        by_path = {file.path: file for file in self.documents if not holds_no_steps(file.name)}
        waiting = [self.skill.file]
        for file in waiting:
            waiting += filter(None, (by_path.pop(one.target.path, None) for one in self.documents[file]))
        return set(waiting)

    @cached
    def unresolved(self) -> list[Reference]:
        """Return all references but those that plainly name a whole bundled file. Most skills have none."""
        inside = self.skill.folder.rstrip("/") + "/"
        return [
            reference
            for references in self.documents.values()
            for reference in references
            if reference.fragment or not (reference.target.is_exact and reference.target.path.startswith(inside))
        ]

    @cached
    def references_to(self) -> dict[str, list[Reference]]:
        """Return the references to files, grouped by the real path that they lead to."""
        found: dict[str, list[Reference]] = {}
        for references in self.documents.values():
            for reference in references:
                if reference.target.kind is PathKind.FILE:
                    found.setdefault(reference.target.path, []).append(reference)
        return found

    def _reached_by_name(self, files: list[File]) -> list[File]:
        reached = []
        for file in files:
            for reference in self.documents[file] if self.unreached else ():
                if reference.target.kind is PathKind.FOLDER:
                    self._folders_named.add(name_of(reference.target.path))
                elif found := self.unreached.pop(reference.target.path, None):
                    reached.append(found)
        return [file for file in reached if _is_document(file)]

    def _reached_by_folder(self, documents: list[File]) -> list[File]:
        """Mark files as reached by a mention such as "the guides in `references/`", and return the documents."""
        if not any("/" in file.name for file in self.unreached_files):
            return []
        for document in documents:
            self._folders_named |= _folders_named_in(document)
        reached = [file for file in self.unreached.values() if name_of(parent_of(file.path)) in self._folders_named]
        for file in reached:
            del self.unreached[file.path]
        return [file for file in reached if _is_document(file)]


def graph_of(skill: Skill) -> ReferenceGraph:
    return skill.memo(ReferenceGraph)


def _is_document(file: File) -> bool:
    return file.is_markdown and not is_sample_file(file.name.lower().removesuffix("examples.md"))


def _folders_named_in(file: File) -> set[str]:
    text = file.text
    ends = (slash.start() for slash in _SLASH_BEFORE_NO_NAME.finditer(text))
    return {name[0][::-1] for end in ends if (name := _NAME_BACKWARDS.match(text[max(end - 60, 0) : end][::-1]))}
