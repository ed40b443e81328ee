"""Makes the git repositories that the benchmarks run in."""

import os
import shutil
import subprocess
from pathlib import Path

from benchmarks.generate import write_library

_SETTINGS = ("user.name=Benchmark", "user.email=benchmark@example.invalid", "gc.auto=0", "core.compression=0")
_FILES_PER_FOLDER = 100


def git(folder: Path, *arguments: str) -> None:
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    subprocess.run(["git", *settings, *arguments], cwd=folder, env=environment, check=True)


def generated(store: Path, skills: int, other_files: int = 0) -> Path:
    """Return a repository with so many skills and unrelated files, all committed. One in `store` is used again."""
    folder = store / f"{skills}-skills-{other_files}-files"
    if not folder.exists():
        draft = folder.with_suffix(".draft")
        shutil.rmtree(draft, ignore_errors=True)
        write_library(draft, skills)
        _write_other_files(draft, other_files)
        (draft / ".gitignore").write_text("__pycache__/\n.env\n")
        git(draft, "init", "-q")
        git(draft, "-c", "core.bigFileThreshold=1k", "add", ".")  # A pack is quicker to write than loose objects.
        git(draft, "commit", "-qm", "Add skills")
        draft.rename(folder)
    git(folder, "reset", "-q", "--hard")
    return folder


def _write_other_files(top: Path, count: int) -> None:
    folders = [top / f"packages/{number // 50}/module_{number}" for number in range(count // _FILES_PER_FOLDER)]
    for folder in folders[:1]:
        folder.mkdir(parents=True)
        for part in range(_FILES_PER_FOLDER):
            (folder / f"part_{part}.py").write_text(f"VALUE = {part}\n" * 40)
    for folder in folders[1:]:
        shutil.copytree(folders[0], folder, copy_function=os.link)


def skill_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("SKILL.md") if not path.is_symlink())
