"""Prints what `skilllint inspect` found, for a terminal or as JSON."""

import json
from collections.abc import Callable, Iterator
from itertools import groupby

from skilllint.engine.inspection import Entry, Inspection
from skilllint.fs.paths import parent_of, relative, shown_path, split_member
from skilllint.messages import listing
from skilllint.model.inventory import Topic, Trigger
from skilllint.secrets.masking import masked
from skilllint.terminal import clipped, inert, paint, width, wrap

_LABELS = {
    Topic.COMMANDS: "Programs",
    Topic.HOSTS: "Hosts",
    Topic.ENVIRONMENT: "Variables",
    Topic.PACKAGES: "Packages",
    Topic.TOOLS: "Tools",
    Topic.FILES: "Files",
    Topic.UNREAD: "Not read",
}
_UNASKED = "Unasked"
_MARGIN = 11
_VALUE_ROOM = 34
_MOST_COMMAND_LINES = 3
_MOST_PLACES = 3
_LONGEST_VALUE = 200


def as_json(inspections: list[Inspection], here: str) -> str:
    skills = []
    for one in inspections:
        change = {"change": one.change, "removed": _lists(one.removed, here)} if one.change else {}
        skills.append(_location(one.path, here) | _lists(one.entries, here) | change)
    # A CI runner obeys `##[…]` anywhere in its log.
    return json.dumps({"version": 1, "skills": skills}, indent=2).replace("##", "#\\u0023") + "\n"


def _location(path: str, here: str) -> dict[str, object]:
    file, member = split_member(path)
    return {"path": masked(relative(file, here)), **({"member": masked(member)} if member else {})}


def _lists(entries: list[Entry], here: str) -> dict[str, list[dict[str, object]]]:
    lists: dict[str, list[dict[str, object]]] = {topic.value: [] for topic in Topic}
    for entry in entries:
        when = {"when": entry.when.value, "unasked": entry.is_unasked} if entry.when else {}
        whole = {key: text for key, text in (("command", entry.command), ("event", entry.event)) if text}
        lists[entry.topic].append(
            {"value": entry.value, **when, **whole, **_location(entry.path, here), "line": entry.line}
        )
    return lists


def as_text(inspections: list[Inspection], here: str, room: int, colour: bool) -> str:
    screens = ("\n".join(_Screen(one, room, colour).lines(here)) + "\n" for one in inspections)
    return "\n".join(screens) or "No skill has gained or lost anything that `inspect` lists.\n"


class _Screen:
    def __init__(self, inspection: Inspection, room: int, colour: bool) -> None:
        self._inspection = inspection
        self._colour = colour
        self._room = max(room - _MARGIN - (2 if inspection.change else 0), 20)

    def lines(self, here: str) -> Iterator[str]:
        one, empty = self._inspection, []
        change = f" ({one.change})" if one.change else ""
        yield paint(inert(masked(shown_path(one.path, here))), "bold", self._colour) + change
        sides = [("+ ", one.entries), ("- ", one.removed)] if one.change else [("", one.entries)]
        for topic in (None, *Topic):
            label = _LABELS[topic] if topic else _UNASKED
            rows = [sign + row for sign, entries in sides for row in self._rows(topic, entries)]
            if not rows and topic not in (None, Topic.UNREAD):
                empty.append("outside files" if topic is Topic.FILES else label.lower())
            elif not rows and topic is None and not one.change:
                rows = ["nothing found that runs on load or in a hook"]
            for number, row in enumerate(rows):
                yield paint(f"{'' if number else label:{_MARGIN}}", "bold", self._colour and not number) + row
        if empty and not one.change:
            yield from wrap(f"Found no {listing(empty, 'or')}.", self._room + _MARGIN)

    def _rows(self, topic: Topic | None, entries: list[Entry]) -> Iterator[str]:
        if topic is None:
            return self._unasked([entry for entry in entries if entry.is_unasked])
        entries = [entry for entry in entries if entry.topic is topic]
        return self._unread(entries) if topic is Topic.UNREAD else self._values(entries)

    def _unasked(self, entries: list[Entry]) -> Iterator[str]:
        commands = _firsts(entries, lambda entry: (entry.path, entry.command, entry.event))
        for entry in (entry for entry in commands if entry.command):
            hook = f"{entry.event} hook".strip()
            cause = hook if entry.when is Trigger.HOOK else f"on load, {entry.event}" if entry.event else "on load"
            yield from self._row(_shown(cause), self._place([entry]))
            lines = wrap(_compact(entry.command)[: 4 * self._room], self._room, "  $ ")
            yield from (clipped(line, self._room) for line in lines[:_MOST_COMMAND_LINES])
            if len(lines) > _MOST_COMMAND_LINES:
                yield "    ... and more"
        scripts = _firsts([entry for entry in entries if entry.when is Trigger.SCRIPT], lambda entry: entry.value)
        if scripts:
            yield from wrap(f"their scripts run {', '.join(entry.value for entry in scripts)}", self._room, "", "  ")

    def _values(self, entries: list[Entry]) -> Iterator[str]:
        """Yield each value at its first place. Those of one file share a row, with their lines in the same order."""
        for _, same_file in groupby(_firsts(entries, lambda entry: entry.value), lambda entry: entry.path):
            row: list[Entry] = []
            for entry in same_file:
                text, place = _joined([*row, entry]), self._place([*row, entry])
                if row and self._is_full(row, text, place):
                    yield from self._row(_joined(row), self._place(row))
                    row = []
                row.append(entry)
            yield from self._row(_joined(row), self._place(row))

    def _is_full(self, row: list[Entry], text: str, place: str) -> bool:
        """Return whether a row cannot take a longer text and place. One that needs two lines anyway fills them."""
        if width(_joined(row)) + 2 + width(self._place(row)) > self._room or width(place) > self._room - _VALUE_ROOM:
            return max(width(text), width(place) + 4) > self._room
        return width(text) > _VALUE_ROOM or width(text) + 2 + width(place) > self._room

    def _unread(self, entries: list[Entry]) -> Iterator[str]:
        for reason, group in groupby(sorted(entries, key=lambda entry: entry.value), lambda entry: entry.value):
            same = list(group)
            more = f" and {len(same) - _MOST_PLACES:,} more" if len(same) > _MOST_PLACES else ""
            places = (self._place(list(own)) for _, own in groupby(same[:_MOST_PLACES], lambda entry: entry.path))
            yield from self._row(reason, ", ".join(places) + more)

    def _place(self, entries: list[Entry]) -> str:
        lines = [str(entry.line) for entry in entries]
        name = inert(masked(relative(entries[0].path, parent_of(self._inspection.path))))
        is_whole_file = lines == ["1"] and entries[0].topic is Topic.UNREAD
        return name if is_whole_file else f"{name}:{','.join(lines if len(set(lines)) > 1 else lines[:1])}"

    def _row(self, text: str, place: str) -> Iterator[str]:
        gap = max(_VALUE_ROOM - width(text), 0) + 2
        gap = min(gap, self._room - width(text) - width(place))
        if gap >= 2:
            yield text + " " * gap + paint(place, "dim", self._colour)
        else:
            yield from wrap(text, self._room, "", "  ")
            yield from (paint(line, "dim", self._colour) for line in wrap(place, self._room, "    "))


def _firsts(entries: list[Entry], key: Callable[[Entry], object]) -> list[Entry]:
    firsts: dict[object, Entry] = {}
    for entry in entries:
        firsts.setdefault(key(entry), entry)
    return list(firsts.values())


def _compact(command: str) -> str:
    """Drop the space that could push a command's end off the screen. A line end that parts two commands stays."""
    lines = command.replace("\r\n", "\n").replace("\\\n", " ").split("\n")
    return " \n ".join(" ".join(line.split()) for line in lines if line.strip())


def _joined(entries: list[Entry]) -> str:
    return ", ".join(_shown(entry.value) for entry in entries)


def _shown(value: str) -> str:
    return clipped(inert(value), _LONGEST_VALUE)
