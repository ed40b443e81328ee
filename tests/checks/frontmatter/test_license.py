import pytest

from tests.support import SKILL, assert_finds, assert_fix, lint, problems, skill

RULES = ("misspelt-license", "deprecated-license", "unknown-license", "missing-license-file")


@pytest.mark.parametrize(
    "value",
    [
        "MIT",
        "AGPL-3.0-or-later",
        "CC-BY-4.0 AND Apache-2.0",
        "(MIT OR Apache-2.0+) AND LicenseRef-acme",
        "Apache-2.0 WITH LLVM-exception",
        "Acme Proprietary",
        "Copyright 2026 Acme. All rights reserved.",
        "UNLICENSED",
        "https://example.com/blob/main/LICENSE",
        "LICENSE",
        "./LICENSE.txt",
        "Complete terms in LICENSE.txt",
        "Proprietary. LICENSE.txt has complete terms",
        "MIT (see legal/terms.md).",
        "",
        "[MIT]",
    ],
)
def test_passes(value):
    files = {"skills/demo/LICENSE.txt": "Terms.", "skills/demo/legal/terms.md": "Terms."}
    assert lint({SKILL: skill(f"license: {value}"), **files}, select=RULES) == []


@pytest.mark.parametrize(
    ("written", "fixed", "severity"),
    [
        ("MIT license", "MIT", "warning"),
        ("MIT LICENSE", "MIT", "warning"),
        ('"Apache 2"  # ours', '"Apache-2.0"  # ours', "warning"),
        ("3-clause BSD license", "BSD-3-Clause", "warning"),
        ("GPL-2.0 license", "GPL-2.0", "warning"),
        ("MIT or Apache 2.0", "MIT OR Apache-2.0", "warning"),
        (">\n  Apache License,\n  Version 2.0", "Apache-2.0", "warning"),
        ("(mit or apache-2.0)", "(MIT OR Apache-2.0)", "info"),
    ],
)
def test_a_near_miss_is_fixed(written, fixed, severity):
    before = skill(f"license: {written}")
    assert [(found.rule, found.severity) for found in lint(before, select=RULES)] == [("misspelt-license", severity)]
    assert_fix("misspelt-license", before, skill(f"license: {fixed}"), "safe")


@pytest.mark.parametrize(
    ("value", "advice"),
    [
        ("Unknown", "SPDX id"),
        ("Not declared", "SPDX id"),
        ("SD-3-Clause license", "`BSD-3-Clause`"),
        ("MIT OR Apahce-2.0", "`Apache-2.0`"),
        ("BSD", "`BSD-2-Clause`"),
        ("BSD License 2.0", "`BSD-3-Clause`"),
        ("Apache License", "`Apache-2.0`"),
        ("MIT/Apache-2.0", "`MIT OR Apache-2.0`"),
        ("MIT AND", "SPDX id"),
    ],
)
def test_unknown(value, advice):
    found = assert_finds("unknown-license", skill(f"license: «{value}»"), "warning")
    assert advice in found.help
    assert found.fix is None


@pytest.mark.parametrize("value", ["GPL 3", "GPLv3", "GNU General Public License v3.0", "MIT or GPL 3"])
def test_no_fix_chooses_between_only_and_or_later(value):
    found = assert_finds("misspelt-license", skill(f"license: {value}"), "warning")
    assert (found.fix, found.help) == (None, "write `GPL-3.0-only` or `GPL-3.0-or-later`")


def test_deprecated():
    assert "`GPL-3.0-only`" in assert_finds("deprecated-license", skill("license: «MIT OR GPL-3.0»"), "info").help


def test_a_missing_file_is_one_finding():
    project = {SKILL: skill("license: Terms in LICENSE.txt"), "skills/demo/LICENSE.md": "Terms."}
    [found] = lint(project, select=RULES)
    assert (found.rule, found.help) == ("missing-license-file", "did you mean `LICENSE.md`?")


def test_an_agreements_title_is_no_file():
    assert problems(skill("license: CeCILL FREE SOFTWARE LICENSE AGREEMENT")) == ["unknown-license"]
