from tests.support import SKILL, skill, skilllint, write_project


def test_counts_by_rule_with_the_commonest_first(tmp_path):
    settings = "[[forbidden-text]]\npattern = 'BAD'\nmessage = 'no'\n"
    write_project(tmp_path, {SKILL: skill(body="BAD\n" * 12, name="wrong"), "skilllint.toml": settings})
    done = skilllint(tmp_path, "check", "--statistics")
    assert done.returncode == 1
    assert done.stdout.splitlines()[:2] == [
        "12  error    forbidden-text",
        " 1  error    name-mismatch   fixes: 1 unsafe",
    ]
    assert "13 errors in 1 skill" in done.stdout
