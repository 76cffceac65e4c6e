"""`dse overlays` and `dse reproduce` on the simulator: their time from a cold cache, and what the search misses.

python -m benchmarks.paper_simulated [overlays] [reproduce] [exhaustive]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

CELLS = ("--set", "parameter_set=512", "--set", "clock_mhz=216", "--profile", "isolated,NC")
"""One cell that explores and one that follows it, cheap enough to enumerate."""


def run(folder: str, *arguments: str) -> tuple[list[dict[str, Any]], str]:
    """The command's rows, and the time that it took."""
    command = [
        sys.executable,
        "-m",
        "dse",
        *arguments,
        "--json",
        "--workers",
        "2",
        "--study",
        str(Path(folder, "study")),
    ]
    start, before = time.monotonic(), sum(os.times()[:4])
    done = subprocess.run(command, env=os.environ | {"DSE_CACHE": folder}, stdout=subprocess.PIPE, check=True)
    took = f"{time.monotonic() - start:.0f} s, {sum(os.times()[:4]) - before:.0f} CPU-s"
    return json.loads(done.stdout), f"{took} on 2 workers (target: under 300 s)"


def overlays(folder: str) -> None:
    rows, took = run(folder, "overlays")
    print(f"dse overlays: {len(rows)} cells, {sum(row['compared'] for row in rows)} overlays compared, {took}")
    gains, behind = [row["gain"] for row in rows], [row["paper_behind"] for row in rows]
    print(f"  against Table 4: {dict(Counter(row['verdict'] for row in rows))}")
    print(f"  cells whose best is an empty ITCM: {sum(not row['itcm'] for row in rows)}")
    print(f"  the paper's choice is {min(behind):.3%} to {max(behind):.3%} behind")
    print(f"  the fastest overlay saves {min(gains):.3%} to {max(gains):.3%}")


def reproduce(folder: str) -> None:
    rows, took = run(folder, "reproduce")
    print(f"dse reproduce: {dict(Counter(row['status'] for row in rows))}, {took}")
    balanced = [row for row in rows if row["profile"] == "AE-noD-noPK" and row["clock_mhz"] in (24, 216)]
    for name in ("encaps_saving", "decaps_saving"):
        ours, theirs = (max(row[key] for row in balanced) for key in (name, f"paper_{name}"))
        print(f"  balanced profile, {name}: up to {ours:.1%} simulated (the paper's board: {theirs:.1%})")


def exhaustive(folder: str) -> None:
    searched, _ = run(folder, "overlays", *CELLS)
    complete, _ = run(folder, "overlays", *CELLS, "--trials", "512")
    for found, best in zip(searched, complete, strict=True):
        gap = (1 - found["gain"]) / (1 - best["gain"]) - 1
        print(f"{found['profile']}: the best of {found['compared']} is {gap:.3%} behind the best of {best['compared']}")


def main() -> None:
    parts = {part.__name__: part for part in (overlays, reproduce, exhaustive)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](folder)


if __name__ == "__main__":
    main()
