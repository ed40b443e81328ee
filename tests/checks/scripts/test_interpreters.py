import pytest

from tests.support import SKILL, assert_clean, assert_finds, skill

RULE = "wrong-interpreter"
INLINE = '# /// script\n# dependencies = [\n#   "PyYAML>=6",\n# ]\n# ///\n'
BASH = "#!/bin/bash\n[[ -n $1 ]] && echo yes\n"


def project(commands, name, text):
    files = {f"skills/demo/scripts/{name}": text, "skills/demo/scripts/text.py": "A = 1\n"}
    return {SKILL: skill(body=f"```bash\n{commands}\n```\n"), **files}


@pytest.mark.parametrize(
    ("commands", "name", "text", "severity", "advice"),
    [
        ("bash «scripts/a.py»", "a.py", "print(1)\n", "error", "`python3`"),
        ("python3 «scripts/a»", "a", BASH, "error", "`bash`"),
        ("sh «scripts/a.sh»\nsh scripts/a.sh b", "a.sh", BASH, "error", "`bash`"),
        ("python «scripts/a.py»", "a.py", "from .text import A\n", "error", "`python3 -m scripts.a`"),
        ("uv run «scripts/a.py»", "a.py", "import scripts.text\n", "error", "`python3 -m scripts.a`"),
        ("python3 «scripts/a.py»", "a.py", INLINE + "import yaml\n", "warning", "`uv run scripts/a.py`"),
        ("uv run python «scripts/a.py»", "a.py", (INLINE + "import yaml\n").replace("\n", "\r\n"), "warning", "uv"),
        ("node «scripts/a.ts»", "a.ts", "enum Kind { A }\n", "error", "tsx"),
        ("node «scripts/a.mjs»", "a.mjs", 'import { Database } from "bun:sqlite";\n', "error", "`bun`"),
        ("node «scripts/a.ts»", "a.ts", "const a: number = 1;\n", "info", "tsx"),
    ],
)
def test_a_mismatch(commands, name, text, severity, advice):
    assert advice in assert_finds(RULE, project(commands, name, text), severity).help


@pytest.mark.parametrize(
    ("commands", "name", "text"),
    [
        ("sh scripts/a.sh", "a.sh", "#!/bin/bash\necho yes\n"),
        ("bash scripts/a.sh", "a.sh", BASH),
        ("python -m scripts.a", "a.py", "from .text import A\n"),
        ("python scripts/a.py", "a.py", "try:\n    from .text import A\nexcept ImportError:\n    from text import A\n"),
        ("python scripts/a.py", "a.py", "import sys\nsys.path.insert(0, '.')\nimport scripts.text\n"),
        ("PYTHONPATH=. python scripts/a.py", "a.py", "import scripts.text\n"),
        ("uv run scripts/a.py || python3 scripts/a.py", "a.py", INLINE + "import yaml\n"),
        ("uv run --with pyyaml python scripts/a.py", "a.py", INLINE + "import yaml\n"),
        ("pip install pyyaml\npython3 scripts/a.py", "a.py", INLINE + "import yaml\n"),
        (".venv/bin/python scripts/a.py", "a.py", INLINE + "import yaml\n"),
        ("python3 scripts/a.py", "a.py", INLINE + "try:\n    import yaml\nexcept ImportError:\n    yaml = None\n"),
        ("python3 scripts/a.py", "a.py", "# /// script\n# dependencies = [\n# ///\nimport json\n"),
        ("node scripts/a.mjs", "a.mjs", 'import https from "https";\n'),
        ("node --import tsx scripts/a.ts\nnpx tsx scripts/a.ts", "a.ts", "enum Kind { A }\n"),
    ],
)
def test_a_sound_way(commands, name, text):
    assert_clean(RULE, project(commands, name, text))


def test_a_shebang_that_ignores_inline_metadata():
    text = INLINE + "import yaml\n"
    assert_finds(RULE, project("«./scripts/a.py»", "a.py", "#!/usr/bin/env python3\n" + text), "warning")
    assert_clean(RULE, project("./scripts/a.py", "a.py", "#!/usr/bin/env -S uv run --script\n" + text))
