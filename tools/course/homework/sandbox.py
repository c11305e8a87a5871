"""Run a module of this package without the instructor's files or network."""

import os
import shutil
import site
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tools.contents import ROOT
from tools.course.homework.editions import HomeworkError

# Programs, their libraries, and the name localhost. The rest of /etc can hold secrets.
SYSTEM = ["/usr", "/bin", "/lib", "/lib64"]
SYSTEM += ["/etc/alternatives", "/etc/fonts", "/etc/hosts", "/etc/ld.so.cache"]
SCRATCH_BYTES = 512 * 2**20
OTTER_MEGABYTES = 1024
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

WAYS_FORWARD = """\
Grading runs the students' code, so it needs a sandbox, and there is none here:
{reason}
Nothing was graded. You can:
- on Linux or WSL 2, install bubblewrap 0.7 or later: sudo apt install bubblewrap
  (Ubuntu 24.04 must also allow it user namespaces; see docs/teaching.md);
- give autograder.zip to Gradescope, or to otter grade, which needs Docker;
- or let the students' code use your files and network: add SANDBOX=off
  (--sandbox off without make)."""


@dataclass(frozen=True)
class Limits:
    """What one notebook may use."""

    cell_seconds: float = 60
    megabytes: int = 2048
    sandbox: bool = True

    @property
    def notebook_seconds(self) -> float:
        return 300 + 10 * self.cell_seconds


class LimitError(Exception):
    """A notebook was ended for taking too much time or memory in all."""


def confined(command: list[str], readable: list[Path]) -> list[str]:
    """The command under bubblewrap. It sees the system, Python and `readable`."""
    python = [sys.prefix, sys.base_prefix, site.getusersitepackages()]
    line = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--cap-drop", "ALL"]
    line += ["--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"]
    for scratch in ("/tmp", "/dev/shm"):
        line += ["--size", str(SCRATCH_BYTES), "--tmpfs", scratch]
    for path in [*SYSTEM, *python, Path(__file__).parent, *readable]:
        line += ["--ro-bind-try", str(path), str(path)]
    line += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", str(ROOT)]
    return [*line, *command]


def environment(sandbox: bool) -> dict[str, str]:
    if sandbox:
        bare = {"HOME": "/tmp", "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}
        return bare | {"PYTHONUSERBASE": site.getuserbase()} | ONE_THREAD
    # PYTHONPATH could put another helpers ahead of the autograder's own.
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return kept | ONE_THREAD


def require_sandbox() -> None:
    """Stop, and name the ways forward, unless Python starts in a sandbox."""
    if not shutil.which("bwrap"):
        raise HomeworkError(WAYS_FORWARD.format(reason="bubblewrap is not installed."))
    command = confined([sys.executable, "-c", "import nbformat"], [])
    trial = subprocess.run(
        command, env=environment(True), capture_output=True, text=True
    )
    if trial.returncode:
        raise HomeworkError(WAYS_FORWARD.format(reason=trial.stderr.strip()))


def megabytes_used(process: psutil.Process) -> float:
    total = 0
    with suppress(psutil.NoSuchProcess):
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += member.memory_info().rss
    return total / 2**20


def wait_within(limits: Limits, process: psutil.Popen) -> None:
    deadline = time.monotonic() + limits.notebook_seconds
    while process.poll() is None:
        if time.monotonic() > deadline:
            raise LimitError(f"Ran for over {limits.notebook_seconds:g} seconds in all")
        if megabytes_used(process) > limits.megabytes + OTTER_MEGABYTES:
            raise LimitError(f"Used over {limits.megabytes} MB of memory in all")
        time.sleep(0.25)


def run_module(module: str, job: Path, limits: Limits) -> bytes:
    """What the module prints, given a job's folder. Nothing else comes back."""
    command = [sys.executable, "-m", module, str(job)]
    with tempfile.TemporaryFile() as printed:
        process = psutil.Popen(
            confined(command, [job]) if limits.sandbox else command,
            cwd=ROOT,
            env=environment(limits.sandbox),
            stdin=subprocess.DEVNULL,
            stdout=printed,
            stderr=subprocess.DEVNULL,
        )
        try:
            wait_within(limits, process)
        except BaseException:
            with suppress(psutil.NoSuchProcess):
                for member in [*process.children(recursive=True), process]:
                    with suppress(psutil.NoSuchProcess):
                        member.kill()
            process.wait()
            raise
        printed.seek(0)
        return printed.read()
