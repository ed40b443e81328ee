"""The command line of the ecosystem check."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from ecosystem import report, runs
from ecosystem.data import SETS, VERDICTS, EcosystemError, Repository, read_labels, read_repositories


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m ecosystem", description="Measure findings on public repositories.")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("clones", nargs="?", type=Path, metavar="CLONES", help="a folder of clones named OWNER+NAME")
    source.add_argument("--load", type=Path, metavar="RUN", help="read a saved run, and check nothing")
    source.add_argument("--clone-commands", action="store_true", help="print the commands that make the clones")
    parser.add_argument("--set", choices=SETS, help="only this set (default: both, apart)")
    parser.add_argument("--select", type=_names, default=[], metavar="RULES", help="only these rules")
    parser.add_argument("--repositories", type=_names, default=[], metavar="OWNER/NAME,..", help="only these")
    parser.add_argument("--save", type=Path, metavar="RUN", help="write each repository's JSON into this folder")
    parser.add_argument("--against", type=Path, metavar="RUN", help="list what was added and removed since this run")
    parser.add_argument(
        "--list", nargs="+", choices=(*VERDICTS, "unlabelled"), default=[], help="list the findings with these verdicts"
    )
    parser.add_argument("--data", type=Path, default=Path(__file__).parent, help="where the list and the labels are")
    return parser.parse_args(arguments)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def choose_repositories(options: argparse.Namespace) -> list[Repository]:
    listed = [each for each in read_repositories(options.data) if options.set in (None, each.set)]
    if unknown := set(options.repositories) - {each.name for each in listed}:
        raise EcosystemError(f"not in the list: {', '.join(sorted(unknown))}")
    return [each for each in listed if not options.repositories or each.name in options.repositories]


def measure(repositories: Sequence[Repository], options: argparse.Namespace) -> Iterator[str]:
    """The report on the repositories of one set."""
    rules, set_name = options.select, repositories[0].set
    names = {each.name for each in repositories}
    labels = {
        place: verdict
        for place, verdict in read_labels(options.data, set_name).items()
        if place.repository in names and (not rules or place.rule in rules)
    }
    # Whatever can be refused is looked at before the slow part.
    clones = {each: runs.clone_of(each, options.clones) for each in repositories} if options.clones else {}
    before: list[runs.Finding] = []
    for each in repositories if options.against else ():
        before += runs.findings_in(runs.saved(each, options.against), each, rules)
    findings: list[runs.Finding] = []
    for each in repositories:
        text = runs.check(clones[each], rules) if clones else runs.saved(each, options.load)
        findings += runs.findings_in(text, each, rules)
        if options.save:
            options.save.mkdir(parents=True, exist_ok=True)
            (options.save / f"{each.folder}.json").write_text(text, encoding="utf-8")
    yield f"== {set_name} (repositories: {len(repositories)}, labels: {len(labels)})"
    yield from report.precision(findings, labels)
    yield from report.listing(findings, labels, options.list)
    yield from report.retention(findings, labels)
    if options.against:
        yield from report.changes(before, findings, labels)


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse_arguments(arguments)
    try:
        repositories = choose_repositories(options)
        if options.clone_commands:
            print(*map(runs.clone_command, repositories), sep="\n")
            return 0
        for set_name in SETS:
            if members := [each for each in repositories if each.set == set_name]:
                for line in measure(members, options):
                    print(line if line.isprintable() else ascii(line))  # Paths and messages come from strangers.
    except (EcosystemError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
