"""The command that checks an ML-KEM or ML-DSA candidate."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from dse.api.arguments import checked
from dse.api.targets import DEFAULT_SPACE, open_target
from dse.errors import InputError
from dse.progress import Progress, silent

if TYPE_CHECKING:
    from dse.pqc.verify.constant_time import Finding
    from dse.pqc.verify.vectors import VectorReport
    from dse.targets.measurement import Setup


@dataclass(frozen=True)
class Verification:
    setup: Setup
    vectors: VectorReport | None
    constant_time: list[Finding]

    @property
    def ok(self) -> bool:
        return not (self.vectors and self.vectors.failures) and not any(each.leak for each in self.constant_time)


@checked
def verify(
    files: Sequence[str | Path] = (),
    *,
    constant_time: bool = False,
    space: str | Path = DEFAULT_SPACE,
    settings: Sequence[str] = (),
    target: str = "sim",
    toolchain: str | None = None,
    probe: str | None = None,
    port: str | None = None,
    progress: Progress = silent,
) -> Verification:
    """Run ACVP vectors on an ML-KEM or ML-DSA candidate, or check that it runs in constant time."""
    from dse.pqc.verify.candidates import require_images
    from dse.pqc.verify.constant_time import verify_constant_time
    from dse.pqc.verify.vectors import verify_files
    from dse.targets.target import TargetOptions

    if not files and not constant_time:
        raise InputError("name ACVP files, or pass --constant-time")
    if constant_time and target.lower() != "sim":
        raise InputError("--constant-time traces the image in an emulator, so it takes only --target sim")
    with open_target(space, TargetOptions(target, toolchain, probe=probe, port=port)) as opened:
        images = require_images(opened)
        vectors = verify_files(images, [Path(file) for file in files], settings, progress) if files else None
        findings = verify_constant_time(images, settings, progress) if constant_time else []
    return Verification(opened.setup, vectors, findings)
