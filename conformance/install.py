"""Installs the published runtimes, each at the version that its model names."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from skilllint.runtimes import runtime

NPM_PACKAGES = {
    "claude-code": "@anthropic-ai/claude-code",
    "codex": "@openai/codex",
    "gemini-cli": "@google/gemini-cli",
    "opencode": "opencode-ai",
    "copilot": "@github/copilot",
    "pi": "@earendil-works/pi-coding-agent",
    "skills-cli": "skills",
}
PYTHON_PARSERS = {"agno": "pyyaml==6.0.5", "skills-ref": "strictyaml==1.7.3"}
OWN_ENVIRONMENTS = {"hermes": "hermes-agent", "deepagents": "deepagents", "google-adk": "google-adk"}
"""The Python packages whose dependencies clash, so that each is installed in a folder named after its id."""
OLDEST_NODE = (22, 20)


class ConformanceError(Exception):
    """The comparison could not be made."""


class Tools:
    """A folder that keeps the installed programs from one run to the next."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.npm = self.folder / "npm"
        self.python = self.folder / "python/bin/python"
        programs = (self.npm / "node_modules/.bin", self.folder / "node/bin", os.environ["PATH"])
        self.path = os.pathsep.join(map(str, programs))

    def python_of(self, id: str) -> Path:
        return self.folder / id / "bin/python" if id in OWN_ENVIRONMENTS else self.python

    def install(self, ids: list[str]) -> None:
        self.npm.mkdir(parents=True, exist_ok=True)
        for id in ids:
            version = runtime(id).version
            stamp = self.folder / f"{id}.version"
            if stamp.exists() and stamp.read_text() == version:
                continue
            print(f"installing {id} {version}", file=sys.stderr)
            if id in NPM_PACKAGES:
                self._need_node()
                self._run("npm", "install", "--prefix", self.npm, "--save-exact", f"{NPM_PACKAGES[id]}@{version}")
            elif id == "openclaw":
                self._need_node()
                self._run("npm", "install", "--prefix", self.folder / id, "--save-exact", f"{id}@{version}")
            elif id == "gh-skill":
                self._run("micromamba", "create", "-y", "-p", self.folder / "gh", "-c", "conda-forge", f"gh={version}")
            elif id in OWN_ENVIRONMENTS:
                self._run(sys.executable, "-m", "venv", self.folder / id)
                self._run(self.python_of(id), "-m", "pip", "install", f"{OWN_ENVIRONMENTS[id]}=={version}")
            else:
                self._run(sys.executable, "-m", "venv", self.python.parent.parent)
                self._run(self.python, "-m", "pip", "install", f"{id}=={version}", PYTHON_PARSERS[id])
            stamp.write_text(str(version))

    def _need_node(self) -> None:
        if shutil.which("node", path=self.path) and shutil.which("npm", path=self.path):
            major, minor, _ = self._run("node", "--version").removeprefix("v").split(".", 2)
            if (int(major), int(minor)) >= OLDEST_NODE:
                return
        if not shutil.which("micromamba"):
            raise ConformanceError("the npm runtimes need Node 22.20 or later, or micromamba to install it")
        self._run("micromamba", "create", "-y", "-p", self.folder / "node", "-c", "conda-forge", "nodejs=24")

    def _run(self, *command: str | Path) -> str:
        done = subprocess.run(command, env=os.environ | {"PATH": self.path}, capture_output=True, text=True)
        if done.returncode:
            raise ConformanceError(f"`{' '.join(map(str, command))}` failed:\n{done.stderr[-2000:]}")
        return done.stdout
