"""Each model reads what its real loader was recorded to read."""

from pathlib import Path

import pytest
import yaml

from skilllint.runtimes import IDS, runtime
from skilllint.runtimes.base import Source
from skilllint.syntax.text import collapse

HERE = Path(__file__).parent
CASES = yaml.safe_load((HERE / "cases.yaml").read_bytes())


def description_read(id, case):
    text = case["file"] if "file" in case else f"---\nname: demo\n{case['entries']}\n---\nBody\n"
    reading = runtime(id).read(Source(text.encode(), "demo"))
    return collapse(reading.description or "") if reading.loaded else None


@pytest.mark.parametrize("id", [id for id in IDS if runtime(id).version])
def test_reads_what_the_real_loader_read(id):
    recording = yaml.safe_load((HERE / f"recordings/{id}.yaml").read_bytes()) or {}
    usual = {name: case["usual"] for name, case in CASES.items()}
    assert {name: description_read(id, case) for name, case in CASES.items()} == usual | recording
