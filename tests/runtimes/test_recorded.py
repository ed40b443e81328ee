"""The models against what the real loaders read."""

from pathlib import Path

import pytest
import yaml

from skilllint.runtimes import IDS, runtime
from skilllint.runtimes.base import Source
from skilllint.syntax.text import collapse

RECORDED = yaml.safe_load((Path(__file__).parent / "recorded.yaml").read_bytes())
MEASURED = [id for id in IDS if runtime(id).version]


@pytest.mark.parametrize("case", RECORDED)
def test_reads_what_the_real_loader_read(case):
    recording = RECORDED[case]
    text = recording["file"] if "file" in recording else f"---\nname: demo\n{recording['entries']}\n---\nBody\n"
    exceptions = {id: description for ids, description in recording.items() for id in ids.split()}
    readings = {id: runtime(id).read(Source(text.encode(), "demo")) for id in MEASURED}
    read = {id: collapse(reading.description or "") if reading.loaded else None for id, reading in readings.items()}
    assert read == {id: exceptions.get(id, recording["others"]) for id in MEASURED}
