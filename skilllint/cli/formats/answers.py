"""Renders the answers of `skilllint why` as text or as JSON."""

import shlex
from collections.abc import Iterator, Sequence

from skilllint.cli.formats.catalog import STATE_STYLES, CatalogView
from skilllint.cli.formats.json import dump_json
from skilllint.messages import agree, count, listing
from skilllint.model.catalog.answers import Explanation, RuntimeAnswer
from skilllint.model.catalog.session import Sighting
from skilllint.model.catalog.states import SkillState
from skilllint.runtimes import runtime
from skilllint.secrets.masking import masked
from skilllint.terminal import wrap

_LABEL_WIDTH = max(map(len, SkillState)) + 2
_MOST_OTHERS = 3
_TRUST = "reads a project's skills only in a folder that you have trusted."


def as_json(explanation: Explanation, view: CatalogView) -> str:
    runtimes = {
        target: {
            **_object(answer.chosen, target, view),
            "others": [_object(other, target, view) for other in answer.others],
            "needs_trust": answer.needs_trust,
        }
        for target, answer in explanation.runtimes.items()
    }
    suggestions = list(map(masked, explanation.suggestions))
    return dump_json({"version": 1, "name": masked(explanation.name), "runtimes": runtimes, "suggestions": suggestions})


def _object(seen: Sighting, target: str, view: CatalogView) -> dict[str, object]:
    status = seen.status
    return {
        "state": status.state,
        "path": view.path(seen.path) if seen.path else None,
        "reason": _reason(seen, [target], view),
        "help": _help(seen, [target], view),
        "plugin": masked(seen.plugin) if seen.plugin else None,
        "shadowed_by": view.path(status.by) if status.by and status.state is SkillState.SHADOWED else None,
    }


def _reason(seen: Sighting, targets: Sequence[str], view: CatalogView) -> str:
    return agree(_titles(targets), view.reason(seen.status)) if seen.status.reason else ""


def _help(seen: Sighting, targets: Sequence[str], view: CatalogView) -> str:
    path = view.path(seen.path or view.folder)
    word = (
        f"~/{shlex.quote(path[2:])}" if path.startswith("~/") else shlex.quote(f"./{path}" if path[0] == "-" else path)
    )
    command = f"`skilllint check --target {','.join(targets)} {word}`"
    return view.reason(seen.status._replace(reason=seen.status.help)).replace("{check}", command)


def _titles(targets: Sequence[str]) -> list[str]:
    return [runtime(target).title for target in targets]


def as_text(explanation: Explanation, view: CatalogView, room: int) -> str:
    groups: dict[tuple[object, ...], list[str]] = {}
    for target, (chosen, others, _) in explanation.runtimes.items():
        key = (chosen.path, chosen.status, *((other.path, other.status.state) for other in others))
        groups.setdefault(key, []).append(target)
    blocks = [list(_block(explanation.runtimes[targets[0]], targets, view, room)) for targets in groups.values()]
    if trusting := [target for target, answer in explanation.runtimes.items() if answer.needs_trust]:
        blocks.append([view.paint(line, "dim") for line in wrap(agree(_titles(trusting), _TRUST), room)])
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _block(answer: RuntimeAnswer, targets: list[str], view: CatalogView, room: int) -> Iterator[str]:
    seen, state, margin = answer.chosen, answer.chosen.status.state, " " * _LABEL_WIDTH
    first, *rest = wrap(_reason(seen, targets, view) or listing(_titles(targets)), room, f"{state:{_LABEL_WIDTH}}")
    yield (
        view.paint(
            state,
            STATE_STYLES.get(state, "warning"),
        )
        + first[len(state) :]
    )
    yield from rest
    lines = [("path:", view.path(seen.path))] if seen.path else []
    lines += [("name:", masked(f"{seen.plugin}:{seen.names[0]}"))] if seen.plugin else []
    lines += [("also:", f"{view.path(o.path or '')} ({o.status.state})") for o in answer.others[:_MOST_OTHERS]]
    if (more := len(answer.others) - _MOST_OTHERS) > 0:
        lines.append(("also:", count(more, "other")))
    lines += [("help:", _help(seen, targets, view))] if seen.status.help else []
    for label, text in lines:
        first, *rest = wrap(text, room, f"{margin}{label} ")
        yield first.replace(label, view.paint(label, "info" if label == "help:" else "dim"), 1)
        yield from rest
