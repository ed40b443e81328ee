"""Code actions: quick fixes, fix-all and "suppress here"."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from lsprotocol import types

from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.engine.fixes.change import Change, write_change
from skilllint.engine.fixes.plan import plan_fixes
from skilllint.engine.suppression.writing import suppression_edit
from skilllint.errors import UsageError
from skilllint.findings import Fix, Safety
from skilllint.fs.paths import name_of, parent_of
from skilllint.model.file import File
from skilllint.server.connection import capability
from skilllint.server.converter import LspConverter
from skilllint.server.document import OpenDocument
from skilllint.server.session import Session
from skilllint.server.skeleton import TITLE, skeleton_text
from skilllint.server.text_edits import changes_only_line_ends, text_edits
from skilllint.syntax.text import apply_edits, decode
from skilllint.terminal import inert

QUICK_FIX = "quickfix"
FIX_ALL = "source.fixAll.skilllint"
MAKE_EXECUTABLE = "skilllint.makeExecutable"
REWRITE = "skilllint.rewrite"
_MOST_FINDINGS = 30  # In one menu.


class Actions:
    """The code actions for one document in its current state."""

    def __init__(self, session: Session, document: OpenDocument, client: types.ClientCapabilities) -> None:
        self._session = session
        self._document = document
        self._client = client
        self._converter = LspConverter(session)
        self._selection, report = session.check([document])
        self._found = [found for found in report.diagnostics if found.path in (document.path, document.target)]
        self._encoder = document.encoder()
        self._repository = self._selection.repository_around(parent_of(document.path))
        settings = session.workspace.settings.for_folder(parent_of(document.path), self._repository)
        self._file = File(document.path, name_of(document.path), self._repository, settings)

    def offered(self, within: types.Range, only: Sequence[str] | None) -> list[types.CodeAction]:
        if self._document.is_transcoded:
            return []  # Its findings are placed in other text than the editor shows.
        actions = [*self._skeleton(), *self._for_findings(within)] if _is_wanted(QUICK_FIX, only) else []
        if _is_wanted(FIX_ALL, only) and any(found.fix and found.fix.safety is Safety.SAFE for found in self._found):
            action = types.CodeAction("Apply all of skilllint's safe fixes", FIX_ALL, data=self._document.uri)
            # Editors ask at every move of the cursor, so where they allow it the proof waits until it is wanted.
            can_wait = not only and "edit" in capability(
                self._client, "text_document.code_action.resolve_support.properties"
            )
            action.edit = None if can_wait else self.fix_all()
            if can_wait or action.edit:
                actions.append(action)
        return actions

    def fix_all(self) -> types.WorkspaceEdit | None:
        """Return the edit that `check --fix` would make to this file."""
        for change in plan_fixes(self._selection, self._found).changes:
            if change.path in (self._document.path, self._document.target):
                return self._edit_to(decode(change.new))
        return None

    def make_executable(self) -> None:
        write_change(self._unchanged()._replace(makes_executable=True), self._repository.git)

    def rewrite(self, rule: str) -> None:
        """Apply a rule's fixes on disk, since an editor's edits cannot change line ends or a BOM."""
        if self._document.data != self._document.saved:
            raise UsageError("save the file first: this fix rewrites it on disk")
        fixes = (found.fix for found in self._found if found.fix and found.rule == rule)
        write_change(self._unchanged().with_fixes(fixes), self._repository.git)

    def _unchanged(self) -> Change:
        path, data = self._document.path, self._document.data
        return Change(path, path, data, data, self._repository.top)

    def _skeleton(self) -> Iterator[types.CodeAction]:
        if text := skeleton_text(self._session, self._document):
            yield types.CodeAction(TITLE, QUICK_FIX, edit=self._edit_to(text))

    def _for_findings(self, within: types.Range) -> Iterator[types.CodeAction]:
        here = (
            found for found in self._found if found.line - 1 <= within.end.line and found.end_line > within.start.line
        )
        fixes, suppressions = [], []
        for found in islice(here, _MOST_FINDINGS):
            if found.fix:
                fixes.append(self._quick_fix(found, found.fix))
            suppressions.append(self._suppression(found))
        offered: list[tuple[object, ...]] = []
        for action in (*fixes, *suppressions):
            if (action.edit or action.command) and (action.title, action.edit) not in offered:
                offered.append((action.title, action.edit))
                yield action

    def _quick_fix(self, found: FullDiagnostic, fix: Fix) -> types.CodeAction:
        is_safe, uri = fix.safety is Safety.SAFE, self._document.uri
        action = self._action(fix.title[:1].upper() + fix.title[1:] + ("" if is_safe else " (unsafe)"), found)
        action.is_preferred = is_safe
        new = apply_edits(self._encoder.text, fix.edits)
        if changes_only_line_ends(self._encoder, new):
            action.command = types.Command(action.title, REWRITE, arguments=[uri, found.rule])
            return action
        action.edit = self._edit_to(new, fix.new_name)
        if fix.makes_executable and (action.edit or not fix.edits):
            action.command = types.Command(action.title, MAKE_EXECUTABLE, arguments=[uri])
        return action

    def _suppression(self, found: FullDiagnostic) -> types.CodeAction:
        action = self._action(f"Suppress {found.rule} here", found)
        if edit := suppression_edit(self._file, found.line, found.rule):
            action.edit = self._edit_to(apply_edits(self._encoder.text, [edit]))
        return action

    def _action(self, title: str, found: FullDiagnostic) -> types.CodeAction:
        return types.CodeAction(inert(title), QUICK_FIX, [self._converter.diagnostic(found)])

    def _edit_to(self, new: str, new_name: str | None = None) -> types.WorkspaceEdit | None:
        document = self._document
        edits = text_edits(self._encoder, new, self._file.settings.secret_patterns)
        versioned = types.OptionalVersionedTextDocumentIdentifier(uri=document.uri, version=document.version)
        steps: list[types.TextDocumentEdit | types.RenameFile] = [types.TextDocumentEdit(versioned, edits)] * bool(
            edits
        )
        if new_name:
            if "rename" not in capability(self._client, "workspace.workspace_edit.resource_operations"):
                return None
            steps.append(types.RenameFile(document.uri, Path(document.named).with_name(new_name).as_uri()))
        elif edits and not capability(self._client, "workspace.workspace_edit.document_changes"):
            return types.WorkspaceEdit(changes={document.uri: edits})
        return types.WorkspaceEdit(document_changes=steps) if steps else None


def _is_wanted(kind: str, only: Sequence[str] | None) -> bool:
    return not only or any(f"{kind}.".startswith(f"{wanted}.") for wanted in only)
