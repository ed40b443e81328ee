"""A throwaway project and home folder in which a real program runs without a network."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

from conformance.install import ConformanceError, Tools
from skilllint.runtimes.base import Source

DRIVERS = Path(__file__).parent / "drivers"
TIMEOUT_SECONDS = 300
_NO_NETWORK = ("unshare", "--map-root-user", "--net")


@cache
def _can_unshare() -> bool:
    try:
        return subprocess.run([*_NO_NETWORK, "true"], capture_output=True).returncode == 0
    except FileNotFoundError:
        return False


class Sandbox:
    def __init__(self, folder: Path, tools: Tools, skills: list[Source]) -> None:
        self.tools = tools
        self.skills = skills
        self.home = folder / "home"
        self.project = folder / "project"
        self.home.mkdir()
        self.project.mkdir()

    def lay_out(self, root: str) -> Path:
        for skill in self.skills:
            (self.project / root / skill.folder).mkdir(parents=True)
            (self.project / root / skill.folder / "SKILL.md").write_bytes(skill.data)
        return self.project / root

    def run(self, *command: str | Path, blocks_own_sockets: bool = False, **variables: str) -> str:
        """The program's output. Only a driver that `blocks_own_sockets` may run where namespaces are not to be had."""
        if not _can_unshare() and not blocks_own_sockets:
            raise ConformanceError(f"`{' '.join(_NO_NETWORK)}` does not work here, so the network cannot be cut off")
        environment = {"PATH": self.tools.path, "HOME": str(self.home), "LANG": "C.UTF-8", **variables}
        # A file, because some programs exit before a pipe has drained.
        with tempfile.TemporaryFile() as output:
            try:
                subprocess.run(
                    [*(_NO_NETWORK if _can_unshare() else ()), *command],
                    cwd=self.project,
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=subprocess.PIPE,
                    timeout=TIMEOUT_SECONDS,
                    check=True,
                )
            except subprocess.SubprocessError as error:
                said = (getattr(error, "stderr", None) or b"").decode(errors="replace")[-2000:]
                raise ConformanceError(f"{error}\n{said}") from error
            output.seek(0)
            return output.read().decode(errors="replace")
