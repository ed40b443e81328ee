import random
import re

import pytest

from skilllint.lazy import regex
from skilllint.syntax.markdown.skill_calls import CALL_IN_PROSE
from skilllint.syntax.shell_script.dialects import BASH_4_CLUE
from skilllint.syntax.shell_script.utilities import UTILITY_CLUE

PIECES = [
    *("run ", "Use the ", "call skill ", "**", "`", "/", "é", "ü:x", "name", " skill", "\n", " ", "\udc80", "😀"),
    *("${", "^", "[", "]", "}", "-1", "read ", "-i ", "local -A", ";&", "sed ", "cp ", "--p", "timeout 5", "." * 90),
]


@pytest.mark.parametrize(
    "pattern", [CALL_IN_PROSE, BASH_4_CLUE, UTILITY_CLUE, regex(r"(?<!e) \w+$", re.MULTILINE, start=" ")]
)
def test_a_start_pattern_changes_no_match(pattern):
    chance, plain, count = random.Random(1), re.compile(pattern.pattern, pattern.flags), 0
    for _ in range(200):
        text = "".join(chance.choices(PIECES, k=chance.choice([5, 100, 2000])))
        for place in [(), sorted(chance.choices(range(len(text)), k=2))]:
            expected = [match.span() for match in plain.finditer(text, *place)]
            assert [match.span() for match in pattern.finditer(text, *place)] == expected
            assert bool(pattern.search(text, *place)) == bool(expected)
            count += len(expected)
    assert count > 20
