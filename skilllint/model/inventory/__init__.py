"""Lists what a skill can run, reach and read, from the same facts that the rules use. It judges nothing."""

from collections.abc import Iterator

from skilllint.fs.paths import name_of, relative
from skilllint.fs.repository import PathKind
from skilllint.limits import MAX_FILES_PER_SKILL
from skilllint.model.file import File
from skilllint.model.inventory.code import CodeReader, Found, Started, as_script
from skilllint.model.inventory.documents import code_in, loaded_hosts
from skilllint.model.inventory.hooks import plugin_hooks, plugins_of, skill_hooks
from skilllint.model.inventory.items import Code, Item, Topic, Trigger
from skilllint.model.manifests import document_of
from skilllint.model.scripts.declarations import listed_requirements
from skilllint.model.scripts.facts import language_of
from skilllint.model.skill import Skill
from skilllint.runtimes.claude_permissions.grants import split_rules
from skilllint.syntax.keys import meant_key

__all__ = ["Item", "Topic", "Trigger", "inventory_of"]

_OTHER_CODE = frozenset(
    """.applescript .awk .bat .c .cc .cmd .command .cpp .cs .dart .ex .exs .fish .go .groovy .ipynb .java .jl .kt .kts
    .lua .m .php .pl .ps1 .psm1 .pyw .r .rb .rs .scala .scpt .svelte .swift .tcl .vbs .vue Dockerfile Justfile Makefile
    Rakefile justfile makefile""".split()  # noqa: SIM905
)
_NPM_LISTS = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")


def inventory_of(skill: Skill) -> list[Item]:
    """Return each item once: those of the skill file first, and then by file and line."""
    reader, items = CodeReader(skill), [*_tools(skill), *_left_out(skill)]
    files = {file.path: file for file in skill.files.values()}
    waiting = [Started(file.path, False) for file in skill.files.values() if _is_code(file)]
    found, seen = _in_documents_and_hooks(skill, reader), set[Started]()
    while True:
        for one in found:
            if isinstance(one, Item):
                items.append(one)
            elif not skill.repository.disk.is_folder(one.path):
                waiting.append(one)
        while waiting and waiting[-1] in seen:
            waiting.pop()
        if not waiting:
            return _in_order(items, skill)
        seen.add(started := waiting.pop())
        if started.path not in files and len(files) >= 2 * MAX_FILES_PER_SKILL:
            items.append(Item(Topic.UNREAD, "more files than are read", skill.file))
            continue
        file = files.setdefault(started.path, skill.file_at(started.path))
        if started.suffix or file.suffix != ".json":
            found = reader.script(as_script(file, started.suffix, is_unasked=started.is_unasked))


def _in_order(items: list[Item], skill: Skill) -> list[Item]:
    """Sort the items. Of those that say the same of one line, the one that says most is kept."""
    kept: dict[tuple[object, ...], Item] = {}
    whole = {(item.file.path, item.line, item.value) for item in items if item.command}
    for item in items:
        key = (item.topic, item.value, item.file.path, item.line, item.when, item.command, item.event)
        is_repeated = item.when and not item.command and (item.file.path, item.line, item.value) in whole
        if not is_repeated and (key not in kept or item.is_unasked):
            kept[key] = item
    return sorted(kept.values(), key=lambda item: (item.file.path != skill.path, item.file.path, item.line))


def _is_code(file: File) -> bool:
    if not file.is_text:
        return True
    is_page = file.suffix in (".html", ".htm", ".svg") and b"<script" in file.data.lower()
    is_other = file.suffix in _OTHER_CODE or name_of(file.name) in _OTHER_CODE or file.data.startswith(b"#!")
    return language_of(file) is not None or is_other or is_page


def _in_documents_and_hooks(skill: Skill, reader: CodeReader) -> Found:
    hooks = [(one, "") for one in skill_hooks(skill)]
    hooks += ((one, plugin.folder) for plugin in plugins_of(skill) for one in plugin_hooks(plugin))
    for hook, folder in hooks:
        yield from [hook] if isinstance(hook, Item) else reader.whole(hook, folder)
    for file in skill.files.values():
        for piece in code_in(file, skill) if file.is_markdown and file.is_text else ():
            if isinstance(piece, Item):
                yield piece
            else:
                yield from reader.block(piece[0], piece[1]) if piece[1] else reader.script(piece[0])
        if file.suffix in (".html", ".htm", ".css"):
            yield from loaded_hosts(Code(file, file, Trigger.SCRIPT))
        elif not file.is_markdown and file.suffix != ".lock":
            yield from _in_manifest(file, reader)


def _in_manifest(file: File, reader: CodeReader) -> Found:
    code = Code(file, file, Trigger.SCRIPT)
    yield from (code.item(Topic.PACKAGES, name, offset) for name, offset in listed_requirements(file))
    if name_of(file.name) != "package.json" or not file.is_text:
        return
    if (root := document_of(file).root) is None:
        yield Item(Topic.UNREAD, "a manifest that is not valid JSON", file)
        return
    for key, listed in root.members.items():
        for name, value in listed.members.items():
            if key in _NPM_LISTS:
                yield code.item(Topic.PACKAGES, str(name), value.span.start)
            elif key == "scripts" and isinstance(value.data, str):
                yield from reader.whole(code.part(value.data, ".sh", value.span.start))


def _tools(skill: Skill) -> Iterator[Item]:
    code = Code(skill.file, skill.file, Trigger.STEP)
    for field in skill.frontmatter.fields:
        if "allowed-tools" in (field.key, meant_key(field.key)):
            nodes = field.node.children if field.node else []
            texts = [(node.text, field.span_of(node).start) for node in nodes] or [
                (field.text or "", field.key_span.start)
            ]
            yield from (code.item(Topic.TOOLS, rule, start) for text, start in texts for rule in split_rules(text))
    if skill.frontmatter.errors:
        yield Item(Topic.UNREAD, "frontmatter that is not valid YAML", skill.file, 1)


def _left_out(skill: Skill) -> Iterator[Item]:
    contents = skill.contents
    for link in contents.links:
        if link.kind is PathKind.OUTSIDE:
            yield Item(Topic.UNREAD, "a link that leads out of the skill", skill.file_at(link.path))
        if relative(link.target, skill.folder).startswith("../"):
            yield Item(Topic.FILES, skill.repository.disk.link_text(link.path), skill.file_at(link.path))
    for path in contents.dependency_folders:
        yield Item(Topic.UNREAD, "a folder of installed or compiled code", skill.file_at(path))
    yield from (Item(Topic.UNREAD, "a folder that cannot be opened", skill.file_at(path)) for path in contents.unlisted)
    if contents.is_past_limit:
        yield Item(Topic.UNREAD, "more files than are read", skill.file)
