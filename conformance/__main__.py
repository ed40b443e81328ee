"""Compare the runtime models with the real programs, on generated skills or a folder of them."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

from conformance.compare import Outcome, compare
from conformance.generate import generate
from conformance.homes import compare_homes
from conformance.install import ConformanceError, Tools
from conformance.permissions import generate_commands, refused_by_claude_code
from conformance.plugins import compare_plugins
from conformance.programs import PROGRAMS
from skilllint.runtimes import runtime
from skilllint.runtimes.base import Source


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m conformance", description=__doc__)
    add = parser.add_argument
    add("--runtimes", default=",".join(PROGRAMS), metavar="A,B", help="default: %(default)s")
    add("--seed", type=int, default=0, help="of all that is generated (default: %(default)s)")
    add("--count", type=int, default=300, help="how many skills to generate (default: %(default)s)")
    add("--commands", type=int, default=300, help="how many inline commands to generate (default: %(default)s)")
    add("--plugins", type=int, default=100, help="how many plugins to generate (default: %(default)s)")
    add("--only-why", action="store_true", help="compare only the answers of `skilllint why`")
    add("--skills", type=Path, metavar="FOLDER", help="use each SKILL.md under this folder instead")
    add("--json", type=Path, metavar="FILE", help="write what each real program loaded")
    add("--min", type=float, default=99, metavar="PERCENT", help="fail if a runtime agrees less (default: %(default)s)")
    add("--tools", type=Path, default=Path(__file__).parent.parent / ".cache/conformance", help="where to install")
    arguments = parser.parse_args()
    arguments.runtimes = arguments.runtimes.split(",")
    if unknown := [id for id in arguments.runtimes if id not in PROGRAMS]:
        parser.error(f"cannot run {', '.join(unknown)}; choose from {', '.join(PROGRAMS)}")
    return arguments


def read_folder(folder: Path) -> dict[str, Source]:
    files = sorted(file for file in folder.resolve().rglob("SKILL.md") if file.is_file())
    return {
        file.relative_to(folder.resolve()).as_posix(): Source(file.read_bytes(), file.parent.name) for file in files
    }


def report(id: str, outcomes: list[Outcome], skills: dict[str, Source]) -> float:
    """Prints the disagreements and returns the percentage that agree."""
    misses = [outcome for outcome in outcomes if not outcome.agrees]
    for label, real, modelled in misses:
        data = skills[label].data if label in skills else b""
        print(f"{id}: {label!a}\n  file:  {data!r:.700}\n  real:  {real!a:.300}\n  model: {modelled!a:.300}")
    share = 100 * (1 - len(misses) / len(outcomes))
    loaded = sum(outcome.real["loaded"] for outcome in outcomes)
    agreed = f"{len(outcomes) - len(misses)} of {len(outcomes)} agree ({share:.2f}%)"
    print(f"{id} {runtime(id).version}: {agreed}; the real program loaded {loaded}", flush=True)
    return share


def report_commands(seed: int, count: int, tools: Tools) -> float:
    """Prints the inline commands on which the permission model is wrong, and returns the percentage that agree."""
    cases = generate_commands(seed, count)
    refused = list(refused_by_claude_code(cases, tools))
    misses = [(case, real) for case, real in zip(cases, refused, strict=True) if case.is_refused_by_model != real]
    for case, real in misses:
        print(f"claude-code {'refuses' if real else 'runs'} {case.command!a} with {case.allowed_tools!a}")
    share = 100 * (1 - len(misses) / count)
    agreed = f"{count - len(misses)} of {count} agree ({share:.2f}%)"
    print(f"claude-code inline commands: {agreed}; the real program refused {sum(refused)}", flush=True)
    return share


def report_plugins(seed: int, count: int, tools: Tools) -> float:
    """Prints the plugins about which skilllint is wrong, and returns the percentage that agree."""
    outcomes = list(compare_plugins(seed, count, tools))
    misses = [outcome for outcome in outcomes if not outcome.agrees]
    for plugin, lost, said in misses:
        manifests = {name: text for name, text in plugin.files.items() if name.endswith(".json")}
        print(f"claude-code plugin: {manifests!a}\n  lost: {sorted(lost)}\n  said: {said!a}")
    share = 100 * (1 - len(misses) / count)
    agreed, losses = f"{count - len(misses)} of {count} agree ({share:.2f}%)", sum(bool(o.lost) for o in outcomes)
    print(f"claude-code plugins: {agreed}; the real program lost a skill of {losses}", flush=True)
    return share


def report_homes(id: str, tools: Tools) -> float:
    """Prints the answers of `skilllint why` that are wrong, and returns the percentage that agree."""
    outcomes = list(compare_homes(id, tools))
    misses = [outcome for outcome in outcomes if not outcome.agrees]
    for layout, name, real, answer, _ in misses:
        print(f"{id}: {name} ({layout})\n  real: {real}\n  why:  {answer!a}")
    share = 100 * (1 - len(misses) / len(outcomes))
    states = ", ".join(f"{n} {state}" for state, n in Counter(o.answer["state"] for o in outcomes).most_common())
    print(f"{id} why: {len(outcomes) - len(misses)} of {len(outcomes)} agree ({share:.2f}%); {states}", flush=True)
    return share


def main() -> int:
    arguments = parse_arguments()
    skills = read_folder(arguments.skills) if arguments.skills else generate(arguments.seed, arguments.count)
    if not skills:
        raise ConformanceError("there is no skill to compare")
    tools = Tools(arguments.tools)
    tools.install(arguments.runtimes)
    with_homes = [id for id in ("claude-code", "codex") if id in arguments.runtimes and not arguments.skills]
    shares, answers = [report_homes(id, tools) for id in with_homes], {}
    if arguments.only_why:
        return int(min(shares, default=0) < arguments.min)
    for id in arguments.runtimes:
        outcomes = list(compare(id, skills, tools))
        shares.append(report(id, outcomes, skills))
        answers[id] = {outcome.label: outcome.real for outcome in outcomes}
    if "claude-code" in arguments.runtimes and arguments.commands > 0 and not arguments.skills:
        shares.append(report_commands(arguments.seed, arguments.commands, tools))
    if "claude-code" in arguments.runtimes and arguments.plugins > 0 and not arguments.skills:
        shares.append(report_plugins(arguments.seed, arguments.plugins, tools))
    if arguments.json:
        arguments.json.write_text(json.dumps(answers, indent=1, sort_keys=True))
    return int(min(shares) < arguments.min)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (ConformanceError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
