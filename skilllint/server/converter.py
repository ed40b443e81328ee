"""Converts diagnostics to the protocol's types."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from lsprotocol import types

from skilllint.config import SettingsError
from skilllint.data import data_path
from skilllint.engine.diagnostics import FullDiagnostic, Place
from skilllint.fs.paths import below, join, upward
from skilllint.secrets import mask
from skilllint.server.document import PositionEncoder
from skilllint.server.session import Session
from skilllint.severity import Severity
from skilllint.terminal import inert

SOURCE = "skilllint"
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.INFO: types.DiagnosticSeverity.Information,
}


class LspConverter:
    """Converts the diagnostics of one check. It caches each file's text, so make a new one for every check."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._encoder: Callable[[str], PositionEncoder] = cache(session.encoder)

    def uris(self, path: str) -> list[str]:
        """Return a path's URIs as the editor spells them, which may be through a link."""
        if documents := self._session.documents_at(path):
            return [document.uri for document in documents]
        folders = self._session.folders
        folder = next((above for above in upward(path) if above in folders), None)
        return [Path(join(folders[folder], below(path, folder)) if folder else path).as_uri()]

    def range(self, place: Place) -> types.Range:
        if place[1:] == (1, 1, 1, 1):  # On a file as a whole, which need not be text or even be there.
            return types.Range(types.Position(0, 0), types.Position(0, 0))
        encoder = self._encoder(place.path)
        return encoder.range(encoder.span(place))

    def diagnostic(self, found: FullDiagnostic) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(types.Location(self.uris(place.path)[0], self.range(place)), inert(text))
            for place, text in found.related
        ]
        return types.Diagnostic(
            self.range(Place(*found[:5])),
            inert(found.message) + (f"\nhelp: {inert(found.help)}" if found.help else ""),
            _SEVERITIES[found.severity],
            found.rule,
            types.CodeDescription(Path(data_path(f"{found.rule}.md")).as_uri()),
            SOURCE,
            related_information=related or None,
        )

    def bad_settings(self, error: SettingsError) -> types.Diagnostic:
        place = self.range(Place(error.path, error.line, error.column, error.line, error.column))
        return types.Diagnostic(place, inert(mask(error.reason)), types.DiagnosticSeverity.Error, source=SOURCE)
