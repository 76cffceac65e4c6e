"""Flags for each file, and feedback, against the plain levels and against lists by hand. All cycles are simulated.

    python -m benchmarks.compiler SPACE.toml... [--placement] [--trials N]

Each space needs [compiler], `samples`, a firmware that goes on calling its timed functions with new inputs, and a knob
`optimize` with -O2, -O3 and -Os. Its build must find the compiler on PATH, where its runs are counted.
"""

import argparse
import os
import shutil
import statistics
import tempfile
from itertools import accumulate
from pathlib import Path

from dse.build.compiles import read_compiles
from dse.compiler.survey import Survey
from dse.files import keep_script
from dse.search.pipeline import run_search
from dse.search.plan import Plan
from dse.space.candidate import Candidate
from dse.space.goal import Goal
from dse.space.load import load_space
from dse.space.region import Region
from dse.space.space import Space
from dse.space.tables import Compiler
from dse.study.admission import confirm_front
from dse.study.folder import join_study
from dse.study.front import Ranking
from dse.study.record import metrics_of
from dse.targets.run import describe
from dse.targets.sim import SimTarget
from dse.targets.sim_run import SimRun
from dse.targets.target import TargetOptions

LEVELS = ("-Os", "-O2", "-O3")
HOT_SHARES = (0.8, 0.9, 0.99)
"""A list by hand has the hottest files that take so much of the cycles."""


class Bench:
    def __init__(self, space: Space, folder: Path, trials: int | None) -> None:
        self.space, self.folder, self.plan = space, folder, Plan(trials)
        self.target = SimTarget(space, TargetOptions(workers=1))
        self.mix = Goal.parse(space).mix

    def search(self, objective: str, *, tuned: bool, placed: bool, confirmed: bool = False) -> Ranking:
        space = self.space if tuned else self.space.model_copy(update={"compiler": Compiler()})
        region = Region.parse(space)
        if not placed:
            region = region.pinning(space.placement(region.start()))
        with join_study(self.target, Path(tempfile.mkdtemp(dir=self.folder)), None) as study:
            done = run_search(study, self.target, region, Goal.parse(space, objective), self.plan)
            if confirmed:
                confirm_front(study, self.target, study.ranking_of(done))
            return study.ranking_of(done)

    def unseen(self, candidate: Candidate) -> tuple[float, int]:
        """Cycles and flash, on calls that neither a profile nor the search has seen."""
        run, image = self.space.run, self.target.builder.build(candidate)
        later = run.model_copy(update={"skip": run.skip + 2 * run.samples, "samples": 2 * run.samples})
        space = self.space.model_copy(update={"run": later})
        measured = SimRun(space, image, describe(space, candidate, image, self.target.setup, "")).measurement
        return metrics_of(space, self.mix, measured)["cycles"], image.flash_bytes

    def plain(self, level: str) -> Candidate:
        return self.space.candidate({"optimize": level}, self.space.itcm.baseline)

    def by_hand(self) -> list[Candidate]:
        """Hot files at -O2, and the rest at -Os."""
        survey = Survey.of(self.target.builder, small := self.plain("-Os"), self.mix)
        names = sorted(survey.sources, key=lambda name: -survey.costs[name].cycles)
        sums = list(accumulate(survey.costs[name].cycles for name in names))
        counts = {1 + sum(part < share * sums[-1] for part in sums) for share in HOT_SHARES}
        return [small.with_files(survey.at_level(name, "-O2") for name in names[:count]) for count in sorted(counts)]


def count_compiles(folder: Path) -> Path:
    """The file that gains a byte with each."""
    (tally := folder / "compiles").touch()
    for name in ("arm-none-eabi-gcc", "arm-none-eabi-g++", "clang"):
        if real := shutil.which(name):
            counting = f'case " $* " in *" assembler "*) ;; *" -c "*) echo >> "{tally}";; esac'
            keep_script(folder / "bin" / name, f'#!/bin/sh\n{counting}\nexec "{real}" "$@"\n')
    os.environ["PATH"] = f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"
    return tally


def front_row(bench: Bench, tally: Path) -> tuple[float, float]:
    """Prints one space's figures. Returns the gain of its fastest point, and its share of the extra flash."""
    compiles, began = tally.stat().st_size, sum(os.times()[:4])
    ranking = bench.search("cycles,flash", tuned=True, placed=False, confirmed=True)
    compiles, seconds = tally.stat().st_size - compiles, sum(os.times()[:4]) - began
    files = len(read_compiles(bench.target.builder.build(bench.plain("-O2")).compiles))
    front = [bench.unseen(point.candidate) for point in sorted(ranking.front, key=lambda r: r.metrics["cycles"])]
    plain = {level: bench.unseen(bench.plain(level)) for level in LEVELS}
    level, small = min(plain, key=plain.__getitem__), plain["-Os"][1]
    gain = 1 - front[0][0] / plain[level][0]
    as_fast = min(flash for cycles, flash in (*front, plain[level]) if cycles <= plain[level][0])
    share = (as_fast - small) / max(plain[level][1] - small, 1)

    def lag(cycles: float, flash: int) -> float:
        return min((own for own, size in front if size <= flash), default=float("inf")) / cycles - 1

    print(
        f"{bench.space.folder.name}: {files} files, {len(ranking.known)} candidates, {compiles / files:.1f} whole "
        f"builds, {seconds:.0f} s of CPU\n"
        f"  best level {level}: {plain[level][0]:,.0f} cycles, {plain[level][1]:,} bytes (-Os: {small:,}); fastest "
        f"point {gain:.1%} faster, in {front[0][1]:,} bytes; that level's speed for {share:.0%} of its extra flash\n"
        f"  the front's cycles against the levels: {', '.join(f'{lag(*each):+.1%}' for each in plain.values())}; "
        f"against lists by hand: {', '.join(f'{lag(*bench.unseen(each)):+.1%}' for each in bench.by_hand())}",
        flush=True,
    )
    return gain, share


def placement_row(bench: Bench) -> None:
    kinds = {"placement": (False, True), "compiler": (True, False), "both": (True, True)}
    for name, (tuned, placed) in kinds.items():
        (best, *_) = bench.search("cycles", tuned=tuned, placed=placed).front
        print(
            f"  {name}: {best.metrics['cycles']:,.0f} cycles, {bench.unseen(best.candidate)[0]:,.0f} unseen", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("spaces", nargs="+", type=Path)
    parser.add_argument("--placement", action="store_true", help="also search for cycles with and without placement")
    parser.add_argument("--trials", type=int)
    arguments, rows = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as scratch:
        tally = count_compiles(Path(scratch))
        for path in arguments.spaces:
            bench = Bench(load_space(path), Path(scratch), arguments.trials)
            rows.append(front_row(bench, tally))
            if arguments.placement:
                placement_row(bench)
            bench.target.close()
    gain, share = map(statistics.median, zip(*rows, strict=True))
    print(f"median: {gain:.1%} faster; {share:.0%} of the extra flash")


if __name__ == "__main__":
    main()
