"""Running a compiler, a linker or a whole build, and telling the candidate's failure from the machine's."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from dse.build.cache import keep_log
from dse.build.failure import CandidateFailure, Status
from dse.errors import DseError, InputError

MAX_LOG_BYTES = 1 << 20

# Make echoes its commands, so a bare "error" would also find -Werror and error.c.
_CAUSE = re.compile(
    r"error:|syntax error|CMake Error|undefined reference|multiple definition|overflowed|will not fit|cannot |\*\*\* ",
    re.IGNORECASE,
)
_OVERFLOW = re.compile(r"overflowed by|will not fit in region")
_NO_PROGRAM = 127
"""The exit status of a shell, or of a step of Make, that finds no such program."""
_POLL_SECONDS = 0.01
_RUNAWAY_BYTES = 256 << 20


def run_tool(command: Sequence[str], folder: Path, timeout: float) -> bytes:
    """The tool's standard output. If it fails, its whole log is kept and its first error is the detail."""
    try:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout)
    except subprocess.TimeoutExpired:
        raise CandidateFailure(Status.BUILD_ERROR, f"the build took over {timeout:g} s") from None
    except OSError as error:
        raise DseError(f"cannot run {command[0]}: {error.strerror}") from None
    if done.returncode == 0:
        return done.stdout
    raise _failure(command, done.returncode, done.stderr.decode(errors="replace"))


def run_build(command: Sequence[str], folder: Path, env: Mapping[str, str], timeout: float) -> None:
    """Run a user's build. A timeout or Ctrl-C ends it together with every process that it has started."""
    import psutil  # Here, to spare its 20 ms where dse compiles the sources itself.

    # A file, because a daemon that the build leaves behind would hold a pipe open.
    with tempfile.TemporaryFile() as output:
        try:
            build = psutil.Popen(command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        except OSError as error:
            raise InputError(f"cannot run {command[0]}: {error.strerror}") from None
        deadline, overrun = time.monotonic() + timeout, ""
        try:
            while build.poll() is None and not overrun:
                time.sleep(_POLL_SECONDS)
                if time.monotonic() > deadline:
                    overrun = f"the build took over {timeout:g} s (build.timeout)"
                elif os.fstat(output.fileno()).st_size > _RUNAWAY_BYTES:
                    overrun = f"the build printed over {_RUNAWAY_BYTES:,} bytes"
        finally:
            doomed: list[psutil.Process] = [build] if build.poll() is None else []
            for process in doomed:
                with suppress(psutil.Error):
                    process.suspend()  # So that it starts no child between the next two lines.
                    doomed += process.children()
                    process.kill()
            build.wait()
        output.seek(max(output.seek(0, os.SEEK_END) - MAX_LOG_BYTES, 0))
        log = output.read().decode(errors="replace")
    if overrun:
        raise CandidateFailure(Status.BUILD_ERROR, f"{overrun} (log: {_kept(command, log)})")
    if _NO_PROGRAM in (build.returncode, *map(int, re.findall(r"\*\*\* .* Error (\d+)$", log, re.MULTILINE))):
        cause = next((line for line in log.splitlines() if re.search("not found|No such file", line)), "")
        raise InputError(f"the build needs a program that is not on PATH: {cause[-300:]} (log: {_kept(command, log)})")
    if build.returncode:
        raise _failure(command, build.returncode, log)


def _failure(command: Sequence[str], status: int, log: str) -> Exception:
    if status < 0:
        return DseError(f"{command[0]} was killed by signal {-status}; run the same command to resume")
    if "No space left on device" in log:
        return DseError("the disk is full; free some space and run the same command to resume")
    lines = log.strip().splitlines() or [f"{command[0]} exited with status {status}"]
    cause = next((line for line in lines if _CAUSE.search(line)), lines[-1]).strip()[-300:]
    kind = Status.OVERFLOW if _OVERFLOW.search(log) else Status.BUILD_ERROR
    return CandidateFailure(kind, f"{cause} (log: {_kept(command, log)})")


def _kept(command: Sequence[str], log: str) -> Path:
    return keep_log(f"{subprocess.list2cmdline(command)}\n{log[-MAX_LOG_BYTES:]}")
