"""Fuzzes one target with atheris, starting from the examples on the rules' pages.

    pip install atheris
    python -m fuzz frontmatter|parsers|steps|python|scripts|runtimes|fixer|archives [-max_total_time=600] [SEEDS]

An input that fails is saved in .cache/fuzz/. Mend its kind, and make it a test.
"""

import re
import sys
from pathlib import Path

import atheris

PROJECT = Path(__file__).resolve().parent.parent

with atheris.instrument_imports(include=["skilllint"]):
    from fuzz.archives import archives, seeds
    from fuzz.targets import TARGETS
    from skilllint.registry import all_rules
    from skilllint.runtimes import IDS, runtime

    all_rules()
    for target in IDS:
        runtime(target)

TARGETS["archives"] = archives
if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
    sys.exit(__doc__)
inputs = PROJECT / ".cache/fuzz" / sys.argv[1]
inputs.mkdir(parents=True, exist_ok=True)
for page in (PROJECT / "rules").glob("*.md"):
    for number, example in enumerate(re.finditer(rb"(?ms)^(`{3,})\w* \S[^\n]*\n(.*?)^\1$", page.read_bytes())):
        (inputs / f"{page.stem}-{number}").write_bytes(example[2])
for number, seed in enumerate(seeds() if sys.argv[1] == "archives" else ()):
    (inputs / f"archive-{number}").write_bytes(seed)
flags = ["-max_len=6000", "-timeout=10", "-rss_limit_mb=1024", f"-artifact_prefix={inputs}-", str(inputs)]
atheris.Setup([sys.argv[0], *flags, *sys.argv[2:]], TARGETS[sys.argv[1]])
atheris.Fuzz()
