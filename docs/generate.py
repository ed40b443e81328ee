"""Writes the list of rules, the README's pictures and the runtimes' tables and index: `python -m docs.generate`."""

import os
import re
import subprocess
import sys
from html import escape
from pathlib import Path

from docs.runtime_data import runtime_files
from skilllint.data import summary_of
from skilllint.registry import all_rules

DOCS = Path(__file__).resolve().parent
PICTURES = {
    "check.svg": ("faulty", "check skills/triage"),
    "show.svg": ("faulty", "show skills/release-notes --target claude-code,codex,gemini-cli,copilot,pi,agno"),
    "inspect.svg": ("downloaded", "inspect .claude/skills/weather"),
}
_COLOURS = {"31": "#ff7b72", "32": "#7ee787", "33": "#e3b341", "34": "#79c0ff", "36": "#56d4dd", "2": "#8b949e"}
_COLUMN_WIDTH, _LINE_HEIGHT, _MARGIN = 8.4, 20, 16


def rules_page() -> str:
    rows = (
        f"| [{name}](../rules/{name}.md) | {severity} | {fix or ''} | {summary_of(name).replace('|', '&#124;')} |\n"
        for name, severity, fix, _ in all_rules().values()
    )
    return (
        "# Rules\n\n<!-- Written by `python -m docs.generate`, from rules/. -->\n\n"
        "Every rule is on by default. `skilllint explain RULE` prints its page. The table gives each rule's usual\n"
        "severity, which can be higher or lower in a given skill. A safe fix is applied by `--fix`, and an unsafe one\n"
        "needs `--unsafe-fixes` too.\n\n"
        "| rule | severity | fix | finds |\n|---|---|---|---|\n" + "".join(rows)
    )


def picture(example: str, arguments: str) -> str:
    """A terminal that has run the command in that folder of examples/."""
    environment = {**os.environ, "FORCE_COLOR": "1", "NO_COLOR": "", "COLUMNS": "100", "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "-m", "skilllint", *arguments.split()]
    done = subprocess.run(command, cwd=DOCS.parent / "examples" / example, env=environment, capture_output=True)
    lines = [f"\x1b[2m$\x1b[0m skilllint {arguments}", *done.stdout.decode().rstrip().splitlines()]
    columns = max(len(re.sub(r"\x1b\[[\d;]*m", "", line)) for line in lines)
    width, height = round(columns * _COLUMN_WIDTH) + 2 * _MARGIN, len(lines) * _LINE_HEIGHT + 2 * _MARGIN
    rows = (
        f'<text x="{_MARGIN}" y="{_MARGIN + 14 + number * _LINE_HEIGHT}" xml:space="preserve">{_spans(line)}</text>\n'
        for number, line in enumerate(lines)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'font-family="Menlo, Consolas, monospace" font-size="13.9" fill="#e6edf3">\n'
        f'<rect width="100%" height="100%" rx="8" fill="#0d1117"/>\n{"".join(rows)}</svg>\n'
    )


def _spans(line: str) -> str:
    def span(match: re.Match[str]) -> str:
        codes = match[1].split(";")
        colour = f' fill="{_COLOURS[codes[-1]]}"' if codes[-1] in _COLOURS else ""
        weight = ' font-weight="bold"' if "1" in codes else ""
        return f"<tspan{colour}{weight}>{match[2]}</tspan>"

    return re.sub(r"\x1b\[([\d;]+)m(.*?)\x1b\[0m", span, escape(line, quote=False))


def generated() -> dict[Path, str]:
    pictures = {DOCS / name: picture(*run) for name, run in PICTURES.items()}
    return {DOCS / "rules.md": rules_page(), **pictures, **runtime_files()}


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_bytes(text.encode())
