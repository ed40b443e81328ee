"""Writes a library of skills that are sized like public ones.

As in those, the skill file has 8 KB, a skill has 4.5 files and 30 KB on average, and one in five has scripts.
One in eight has a broken link, so that there are findings to keep and print.
"""

from pathlib import Path
from random import Random

_SYLLABLES = [consonant + vowel for consonant in "bcdfglmnprstvz" for vowel in "aeiou"]
_COMMON = ["the", "and", "with", "each", "then", "file", "user", "from", "check", "report", "data", "before", "list"]
_REFERENCES = (1, 0, 3, 0, 11, 2, 0, 6)
_PYTHON = '''#!/usr/bin/env python3
"""Counts the rows of a file for {name}."""

import sys

{functions}

if __name__ == "__main__":
    print(step_0(sys.argv[1]))
'''
_FUNCTION = '''
def step_{number}(path: str) -> int:
    """{sentence}"""
    with open(path, encoding="utf-8") as file:
        return sum(1 for line in file if line.strip()) + {number}
'''
_SHELL = """#!/usr/bin/env bash
# Sorts the rows of a file for {name}.
set -euo pipefail
{functions}
step_0 "$1"
"""
_SHELL_FUNCTION = """
# {sentence}
step_{number}() {{
  if [ -f "$1" ]; then
    sort "$1" | head -n {number}
  fi
}}
"""


class _Writer:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.words = sorted({"".join(self.random.choices(_SYLLABLES, k=3)) for _ in range(6000)})
        self.passages = [self.passage(number) for number in range(500)]  # Drawing each word anew would take minutes.
        self.sentences = [self.sentence() for _ in range(500)]

    def sentence(self, length: int = 12) -> str:
        words = (self.random.choice(_COMMON if self.random.random() < 0.4 else self.words) for _ in range(length))
        return " ".join(words).capitalize() + "."

    def passage(self, number: int) -> str:
        items = "".join(f"- **{self.random.choice(self.words)}**: {self.sentence()}\n" for _ in range(4))
        return f"{self.sentence(30)}\n\n{items}\n```bash\ngit log --oneline -n {number + 1} | grep `date +%Y`\n```\n\n"

    def sections(self, count: int) -> str:
        passages = self.random.sample(self.passages, count)
        return "".join(f"## Step {number}\n\n{passage}" for number, passage in enumerate(passages))

    def script(self, name: str, outline: str, function: str, count: int) -> str:
        sentences = enumerate(self.random.sample(self.sentences, count))
        return outline.format(
            name=name, functions="\n".join(function.format(number=n, sentence=s) for n, s in sentences)
        )

    def skill(self, number: int) -> tuple[str, dict[str, str]]:
        name = f"{self.random.choice(self.words)}-{number}"
        description = f"{self.sentence(24)} Use when the user asks for {self.sentence(14).lower()}"
        if number % 8 == 7:
            description = ">-\n  " + description.replace(" Use ", "\n  Use ")
        files, uses = {}, ""
        for word in self.random.sample(self.words, _REFERENCES[number % len(_REFERENCES)]):
            files[f"references/{word}.md"] = f"# Guide to {word}\n\n{self.sections(10)}"
            uses += f"Read [the guide to {word}](references/{word}.md#step-1).\n\n"
        if number % 5 == 4:
            files["scripts/count.py"] = self.script(name, _PYTHON, _FUNCTION, 50)
            files["scripts/total.py"] = self.script(name, _PYTHON, _FUNCTION, 50)
            files["scripts/sort.sh"] = self.script(name, _SHELL, _SHELL_FUNCTION, 30)
            uses += "".join(f"Run `python3 scripts/{script}.py data.csv`.\n\n" for script in ("count", "total"))
            uses += "Then run `bash scripts/sort.sh data.csv`.\n\n"
        if number % 8 == 6:
            uses += "See also [the notes](references/notes.md).\n\n"
        header = f"---\nname: {name}\ndescription: {description}\nlicense: MIT\nmetadata:\n  version: '1.0'\n---\n"
        return name, {"SKILL.md": f"{header}\n# {name}\n\n{uses}{self.sections(13)}", **files}


def write_library(folder: Path, count: int, root: str = "skills") -> list[Path]:
    """Write the skills and return their folders. A larger library starts with the same skills as a smaller one."""
    writer, written = _Writer(seed=1), []
    for number in range(count):
        name, files = writer.skill(number)
        written.append(Path(folder, root, name))
        for relative, text in files.items():
            (written[-1] / relative).parent.mkdir(parents=True, exist_ok=True)
            (written[-1] / relative).write_bytes(text.encode())
    return written
