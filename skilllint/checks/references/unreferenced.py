"""Finds the bundled files that nothing leads to."""

from skilllint.model.file import File
from skilllint.model.references.graph import ReferenceGraph

_MOST_BYTES_SEARCHED = 200 * 2**20  # Past this the advice is not worth the wait.


def unreferenced_files(graph: ReferenceGraph) -> list[File]:
    """Return the unused files. A file counts as used once a used file holds its name's stem or its folder's path."""
    if not (waiting := graph.unreached_files):
        return []
    used = [file for file in graph.skill.files.values() if file.path not in graph.unreached]
    searched = 0
    while waiting and used:
        text = b"\n".join(file.data for file in used)
        searched += len(text) * len(waiting)
        if searched > _MOST_BYTES_SEARCHED:
            return []
        code = b"\n".join(file.data for file in used if not file.is_markdown)
        is_used = {file: _is_named(file, text, code) for file in waiting}
        used = [file for file in waiting if is_used[file]]
        waiting = [file for file in waiting if not is_used[file]]
    return sorted(waiting, key=lambda file: file.name)


def _is_named(file: File, text: bytes, code: bytes) -> bool:
    *folders, last = file.name.encode(errors="replace").split(b"/")
    stem = last.rpartition(b".")[0] or last
    is_telling = b"-" in stem or b"_" in stem
    if (stem if is_telling else last) in text or stem in code:
        return True
    # A script builds its paths from a folder's name, and a project template is copied whole.
    return any(folder in code or (folder + b"`") in text or (folder + b"/`") in text for folder in folders[-3:])
