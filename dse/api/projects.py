"""Commands that run in a user's project: the first space file, and the check for its CI."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from dse.api.arguments import checked
from dse.api.targets import open_target
from dse.errors import InputError

if TYPE_CHECKING:
    from dse.init.check import Finding
    from dse.init.draft import Draft
    from dse.pqc.nist.draft import Implementations


@dataclass(frozen=True)
class Check:
    source: str
    """Where the new figures come from, in words."""
    findings: list[Finding]

    @property
    def ok(self) -> bool:
        return all(finding.passed for finding in self.findings)


@checked
def init(
    elf: str | Path | None = None,
    *,
    out: str | Path = "space.toml",
    chip: str | None = None,
    hse_mhz: float | None = None,
    baud: int = 115_200,
    functions: Iterable[str] = (),
    compare: Iterable[str] = (),
    patch: str | Path | None = None,
    build: str | None = None,
    check: bool = True,
    kem: Sequence[str | Path] = (),
    sign: Sequence[str | Path] = (),
    shared: Sequence[str | Path] = (),
    defines: Sequence[str] = (),
) -> Draft | Implementations:
    """Write a space file for your own firmware. The result's `advice` says what was found and what is left to do.

    `functions` are timed and the variables in `compare` checked. `patch` is a file for the diff that ITCM needs.
    `build` is your own build command, and `check` builds once to compare the result with the ELF.
    `chip` is a shipped chip or a pyOCD target; by default it is told from the ELF.

    `kem` or `sign` are folders with NIST's interface, in place of a firmware. `shared` are the folders of their hash
    code, if that is not found; `defines` are macros for them, as NAME=VALUE; and `check` runs each once.
    """
    if kem or sign:
        from dse.pqc.nist.draft import write_space

        if kem and sign:
            raise InputError("--kem and --sign have different operations; give each a space of its own with --out")
        if elf or functions or compare or patch or build or hse_mhz:
            raise InputError("--kem and --sign use dse's own firmware, so they take no ELF, nor the options for one")
        folders, hashes = _paths(kem or sign), _paths(shared)
        return write_space(
            "kem" if kem else "sign", folders, Path(out), chip, shared=hashes, defines=defines, check=check
        )
    if shared or defines:
        raise InputError("--shared and --define need --kem or --sign")
    from dse.init.draft import write_draft

    return write_draft(
        Path(elf) if elf else None,
        Path(out),
        chip,
        hse_mhz,
        baud,
        functions=[functions] if isinstance(functions, str) else list(functions),
        compare=[compare] if isinstance(compare, str) else list(compare),
        patch_file=Path(patch) if patch else None,
        command=build,
        check=check,
    )


def _paths(given: Sequence[str | Path]) -> list[Path]:
    return [Path(each) for each in ([given] if isinstance(given, str | Path) else given)]


@checked
def check(
    export: str | Path,
    *,
    tolerance: float = 1,
    ram_tolerance: float = 0,
    run: bool = True,
    space: str | Path | None = None,
    target: str = "sim",
    probe: str | None = None,
    port: str | None = None,
) -> Check:
    """Rebuild an exported candidate, and compare its placement, cycles and RAM. Tolerances are in percent."""
    from dse.build.cache import empty_cache
    from dse.init.check import Tolerances, check_export, read_export
    from dse.targets.image_target import ImageTarget
    from dse.targets.target import TargetOptions

    exported = read_export(Path(export))
    then = exported.setup
    # Opening a board target touches no hardware, and unlike the simulator it takes any chip.
    wanted = TargetOptions(target if run else "board", then.toolchain_name, then.iterations, 1, probe, port)
    with empty_cache() as cache, open_target(space or exported.space, wanted) as opened:
        if not isinstance(opened, ImageTarget):
            raise InputError("a table of measurements builds nothing; use --target sim or board")
        opened.use_cache(cache)
        findings = check_export(exported, opened, Tolerances(tolerance, ram_tolerance), run=run)
    return Check(opened.setup.label if run else "the ELF alone", findings)
