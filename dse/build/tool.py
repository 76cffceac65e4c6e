"""Running a compiler or a linker, and telling the candidate's failure from the machine's."""

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from dse.build.cache import keep_log
from dse.build.failure import CandidateFailure, Status
from dse.errors import DseError

_CAUSE = re.compile(r"error|undefined reference|multiple definition|overflow|will not fit|cannot", re.IGNORECASE)
_OVERFLOW = re.compile(r"overflowed by|will not fit in region")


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
    log = done.stderr.decode(errors="replace")
    if done.returncode < 0:
        raise DseError(f"{command[0]} was killed by signal {-done.returncode}; run the same command to resume")
    if "No space left on device" in log:
        raise DseError("the disk is full; free some space and run the same command to resume")
    lines = log.splitlines() or [f"{command[0]} exited with status {done.returncode}"]
    cause = next((line for line in lines if _CAUSE.search(line)), lines[-1]).strip()[-300:]
    kept = keep_log(f"{subprocess.list2cmdline(command)}\n{log}")
    raise CandidateFailure(Status.OVERFLOW if _OVERFLOW.search(log) else Status.BUILD_ERROR, f"{cause} (log: {kept})")
