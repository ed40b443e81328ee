"""The edges of what one entry of a baseline holds back."""

from skilllint.cli import main
from tests.support import skill, write_project


def exit_code(folder, project, *flags):
    write_project(folder, project)
    return main(["check", "--strict", *flags, str(folder)])


def test_an_entry_holds_back_a_size_up_to_the_recorded_one(tmp_path):
    assert exit_code(tmp_path, skill(description="a" * 1100), "--write-baseline") == 0
    assert [exit_code(tmp_path, skill(description="a" * length)) for length in (1099, 1100, 1101)] == [0, 0, 1]
