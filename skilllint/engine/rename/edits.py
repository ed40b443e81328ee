"""Works out the edits that a rename makes to each kind of file."""

from collections.abc import Iterator
from json import dumps

from skilllint.checks.dotagents import dotagents_id
from skilllint.engine.rename.target import RenameTarget, names_of
from skilllint.engine.rename.written_paths import PathFinder
from skilllint.fs.paths import parent_of
from skilllint.lazy import regex
from skilllint.model import manifests
from skilllint.model.file import File
from skilllint.model.layout import AGENT_NATIVE_MANIFEST, SHARED_ROOT
from skilllint.model.library import Library
from skilllint.model.openai_yaml import OPENAI_YAML
from skilllint.model.skill import Skill
from skilllint.runtimes import runtime
from skilllint.runtimes.index import APP_SETTINGS, MARKETPLACES, OWN_ROOTS
from skilllint.syntax.frontmatter import parse_frontmatter, set_value
from skilllint.syntax.json import JsonValue
from skilllint.syntax.markdown.related import related_skills
from skilllint.syntax.text import Edit, Span, apply_edits
from skilllint.syntax.yaml.scalars import write_scalar

_MENTION = regex(r"\$([\w-]++)")
_PERMISSION = regex(r"Skill\(/?([^\s():]++)(?=[ :)])")


class RenameEditor:
    def __init__(self, target: RenameTarget, new: str) -> None:
        self.target = target
        self.new = new
        self.skill = target.skill
        name = self.skill.folder_name
        is_name_shared = any(other.folder_name == name for other in target.others)
        self.paths = PathFinder(name, target.places, self.skill.repository, is_name_shared=is_name_shared)
        self._neighbours = [other for other in target.others if other.library is self.skill.library]
        self._roots = {placed.root.name for mirror in target.mirrors for placed in mirror.placements}

    def _names_in(self, root: str) -> set[str]:
        """Return the names that mean this skill, and no other, to a runtime that reads `root`."""
        others = self._neighbours
        if root in self._roots:
            others = [other for other in others if any(placed.root.name == root for placed in other.placements)]
        return names_of(self.skill).difference(*map(names_of, others))

    def of_skill_file(self, text: str) -> Iterator[Edit]:
        """Yield the frontmatter's edits. In DotAgents' form `name` is a title, so it changes only if it is the id."""
        skill = self.skill
        identity = "id" if skill.uses_id else "name"
        for field in parse_frontmatter(text).fields:
            value = (field.text or "").strip()
            is_repeated = field.key in ("id", "name") and value in (skill.folder_name, getattr(skill.summary, identity))
            if value != self.new and (field.key == identity or (is_repeated and value)):
                written = text[slice(*field.value_span)]
                if value and written in (f'"{value}"', f"'{value}'"):
                    yield Edit(Span(field.value_span.start + 1, field.value_span.end - 1), self.new)
                else:
                    scalar = write_scalar(self.new)
                    yield Edit(field.value_span, scalar) if value and written == value else set_value(field, scalar)

    def of_bundled_file(self, skill: Skill, file: File, text: str) -> Iterator[Edit]:
        folders = (skill.folder,) if file.name == OPENAI_YAML else (parent_of(file.path), skill.folder)
        spans = list(self.paths.in_text(text, folders, is_its_own=skill in self.target.mirrors))
        if file.name == OPENAI_YAML and skill in self.target.mirrors:  # Its prompt invokes the skill as `$name`.
            spans += (Span(*match.span(1)) for match in _MENTION.finditer(text) if match[1] in names_of(self.skill))
        if file.is_markdown and skill.library is self.skill.library:
            entries = [entry for entry in related_skills(text) if entry.name in names_of(self.skill)]
            names = self._names_in(skill.placements[0].root.name) if entries else ()
            spans += (entry.span for entry in entries if entry.name in names and not entry.is_remote)
        return (Edit(span, self.new) for span in spans)

    def of_project_file(self, folder: str, text: str) -> Iterator[Edit]:
        return (Edit(span, self.new) for span in self.paths.in_text(text, (folder,)))

    def of_manifest(self, library: Library, file: File) -> Iterator[Edit]:
        listed = list(manifests.skill_paths(library, file))
        if file.name in MARKETPLACES:
            listed += (source for _, source, _ in manifests.plugin_sources(library, file))
        moved = set()
        for path in listed:
            if edits := [Edit(span, self.new) for span in self.paths.in_path(path.text, path.folder)]:
                moved.add(path.value)
                yield _rewriting(file, path.value.span, path.text, apply_edits(path.text, edits))
        # The listed paths are relative to a plugin's folder, so they are blanked before the rest is searched.
        blanks = {Edit(path.value.span, " " * len(file.text[slice(*path.value.span)])) for path in listed}
        yield from self.of_project_file(library.folder, apply_edits(file.text, blanks))
        root = manifests.document_of(file).root
        if root and file.name == AGENT_NATIVE_MANIFEST:
            exports = (entry.string("exportAs") for entry in root.items("skills") if entry.at("path") in moved)
            yield from self._renaming(file, [name for name in exports if name], names_of(self.skill))
        elif root and library is self.skill.library:
            yield from self._of_settings(library, file, root)

    def _of_settings(self, library: Library, file: File, root: JsonValue) -> Iterator[Edit]:
        if file.name in APP_SETTINGS:
            names = [listed.value for listed in manifests.disabled_skills(library)]
            own_root = runtime(APP_SETTINGS[file.name]).own_roots[0]
            yield from self._renaming(file, names, self._names_in(own_root) & {self.skill.summary.name})
        elif manifests.is_profile(file) and (profile := manifests.profile_in(file)):
            ids = [*profile.enabled_ids, *profile.config.strings("enabledSkills")]
            for mirror in (m for m in self.target.mirrors if m.placements[0].root.name == SHARED_ROOT):
                yield from self._of_ids(file, ids, mirror)
        else:
            for own_root in self._roots & OWN_ROOTS.keys():
                if (settings := runtime(OWN_ROOTS[own_root]).overrides) and file.name in settings.project_files:
                    yield from self._of_overrides(file, root, self._names_in(own_root))

    def _of_ids(self, file: File, ids: list[JsonValue], skill: Skill) -> Iterator[Edit]:
        old = dotagents_id(skill)
        if not skill.summary.id:
            new = old.removesuffix(skill.folder_name) + self.new
        else:
            new = self.new if skill.uses_id or old in (skill.folder_name, skill.summary.name) else old
        return (_rewriting(file, value.span, old, new) for value in ids if value.data == old)

    def _of_overrides(self, file: File, root: JsonValue, names: set[str]) -> Iterator[Edit]:
        """Yield the edits of overrides and permissions, so that a rule that denies the skill does not lapse."""
        overrides = root.at("skillOverrides")
        for name, value in overrides.members.items() if overrides else ():
            if name in names and value.key_span:
                yield _rewriting(file, value.key_span, str(name), self.new)
        for rule in (rule for kind in ("allow", "ask", "deny") for rule in root.strings("permissions", kind)):
            if (match := _PERMISSION.match(rule.data)) and match[1] in names:
                renamed = apply_edits(rule.data, [Edit(Span(*match.span(1)), self.new)])
                yield _rewriting(file, rule.span, rule.data, renamed)

    def _renaming(self, file: File, values: list[JsonValue], names: set[str]) -> Iterator[Edit]:
        return (_rewriting(file, value.span, value.data, self.new) for value in values if value.data in names)


def _rewriting(file: File, span: Span, old: str, new: str) -> Edit:
    """Return the edit that replaces a JSON string, with escapes if the old one had them."""
    return Edit(span, dumps(new, ensure_ascii=file.text[span.start + 1 : span.end - 1] != old))
