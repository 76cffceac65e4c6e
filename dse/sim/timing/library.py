"""Compiles the model's C for this computer, once, and loads it."""

import ctypes
import hashlib
import platform
import re
import subprocess
import sys
import sysconfig
import tempfile
from dataclasses import fields
from functools import cache
from pathlib import Path

from filelock import FileLock

from dse.errors import DiskFull, DseError, naming
from dse.paths import cache_dir
from dse.sim.timing.chip import WORDS
from dse.sim.timing.constants import Constants
from dse.sim.timing.version import NATIVE, native_digest

_FLAGS = "-std=c11 -O2 -g0 -Wall -Wextra -Werror -shared -fPIC -ffreestanding -nostdlib -fno-stack-protector".split()  # noqa: SIM905

ConstantsArray = ctypes.c_uint32 * (len(fields(Constants)) + WORDS)


class EventKind:
    """The kinds of trace event that Python makes or reads, numbered as in native/model.h."""

    STEP, READ, WRITE, MARK, STALL, SETTINGS, INVALIDATE, VARIABLE, SHIFT_COSTS = range(9)
    MAINTAIN_LINE, MAINTAIN_WAY, POLICY = range(9, 12)


class Event(ctypes.Structure):
    """`Event` in native/model.h."""

    _fields_ = (
        ("value", ctypes.c_uint32),
        ("bytes", ctypes.c_uint16),
        ("count", ctypes.c_uint16),
        ("kind", ctypes.c_uint8),
        ("flags", ctypes.c_uint8),
        ("region", ctypes.c_uint16),
    )


def host_target() -> str:
    # On Windows, machine() names the processor even when an x86-64 Python is being emulated on it.
    machine = sysconfig.get_platform() if sys.platform == "win32" else platform.machine()
    processor = "aarch64" if machine.endswith(("arm64", "aarch64")) else "x86_64"
    return processor + {"win32": "-windows-gnu", "darwin": "-macos"}.get(sys.platform, "-linux-none")


def compile_model(target: str, output: Path, source: Path = NATIVE / "model.c") -> None:
    """Builds the shared library for a Zig target. `output` appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=output.parent) as folder:
        built = Path(folder, output.name)
        command = [sys.executable, "-m", "ziglang", "cc", "-target", target, *_FLAGS, str(source)]
        result = subprocess.run([*command, "-o", str(built)], capture_output=True, text=True, errors="replace")
        if result.returncode and re.search("NoSpaceLeft|DiskQuota|No space left", result.stderr):
            raise DiskFull(f"{output.parent}, or Zig's own cache,")
        if result.returncode:
            raise DseError(f"could not compile the timing model for {target}:\n{result.stderr.strip()}")
        built.replace(output)


def _digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).hexdigest().encode()


def _is_whole(path: Path) -> bool:
    """Loading a library that was cut short would kill the process."""
    try:
        return path.with_suffix(".sha256").read_bytes() == _digest(path)
    except FileNotFoundError:
        return False


@cache
def library() -> ctypes.CDLL:
    target = host_target()
    key = hashlib.sha256(f"{native_digest()}{_FLAGS}".encode()).hexdigest()[:16]
    path = cache_dir() / "timing" / f"{target}-{key}{'.dll' if sys.platform == 'win32' else '.so'}"
    try:
        if not _is_whole(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with naming(path), FileLock(path.with_suffix(".lock")):
                if not _is_whole(path):
                    compile_model(target, path)
                    path.with_suffix(".sha256").write_bytes(_digest(path))
        native = ctypes.CDLL(str(path))
    except OSError as error:
        raise DseError(
            f"cannot use the timing model in {path.parent} ({error}); delete that folder, or set DSE_CACHE to another"
        ) from error

    pointer, u32, u64 = ctypes.c_void_p, ctypes.c_uint32, ctypes.c_uint64
    native.timer_size.restype = native.replay_size.restype = u64
    native.timer_reset.argtypes = native.timer_code_changed.argtypes = (pointer,)
    native.timer_access.argtypes = native.timer_settle.argtypes = (pointer, u32)
    native.timer_event.argtypes = (pointer, ctypes.POINTER(Event))
    native.timer_observer.argtypes = native.timer_paths.argtypes = (pointer,)
    native.timer_paths.restype = pointer
    native.timer_observer.restype = native.observer_arrival.restype = pointer
    native.timer_cold.argtypes, native.timer_cold.restype = (pointer,), pointer
    native.timer_open_cold.argtypes = native.timer_cold_cycles.argtypes = (pointer, u32)
    native.timer_cold_cycles.restype = u64
    native.observer_watch.argtypes = native.observer_unwatch.argtypes = (pointer, u32)
    native.observer_watch.restype = ctypes.c_bool
    native.observer_stack.argtypes = native.observer_arrival.argtypes = (pointer, u32, u32)
    native.retime.argtypes = (pointer, pointer, pointer, u64, pointer, u32, u32, u32, pointer)
    native.profile_data.argtypes = (pointer, pointer, pointer, u64, pointer, pointer)
    native.profile.argtypes = (pointer, pointer, pointer, u64, pointer, pointer, pointer)
    return native
