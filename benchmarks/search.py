"""How near each sampler gets to the true front, against the measurements it spends.

    python -m benchmarks.search [simulated] [paper] [synthetic] [--seeds N] [--plot docs/images/search.png]

`simulated` first runs every candidate of a part of the `paper` space, once, into studies/paper-truth-TOOLCHAIN.
"""

import argparse
import itertools
import math
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.landscapes import Landscape, LandscapeTarget, exhaustive, gap, hypervolume, published, synthetic
from dse.search.engine import SAMPLERS
from dse.search.loop import run_search
from dse.search.plan import Plan
from dse.space.goal import Goal
from dse.study.folder import study_in_memory

SPENT = (20, 40, 80, 160)
TARGETS = {"latency,ram": 40, "cycles,ram,aux": 80}
"""On the simulated space, the measurements by which the gap should be 0.1 %."""
FAMILIES = {"simulated": exhaustive, "paper": published, "synthetic": lambda: [synthetic(seed) for seed in range(5)]}

_landscapes: list[Landscape] = []


def _keep(landscapes: list[Landscape]) -> None:
    _landscapes[:] = landscapes


def scores(index: int, objectives: str, sampler: str, seeds: int) -> np.ndarray:
    """Gap and hypervolume, by seed and by measurements spent."""
    landscape = _landscapes[index]
    goal = Goal.parse(landscape.region.space, objectives)
    truth, rows = landscape.front(goal), []
    for seed in range(seeds):
        target = LandscapeTarget(landscape, seed)
        run_search(study_in_memory(target), target, landscape.region, goal, Plan(SPENT[-1], seed, sampler))
        fronts = [landscape.front(goal, target.asked[:spent]) for spent in SPENT]
        rows.append([(gap(truth, front), hypervolume(truth, front)) for front in fronts])
    return np.array(rows)


def percent(share: float) -> str:
    return f"{share:.2%}" if np.isfinite(share) else "missed"


def compare(family: str, seeds: int) -> dict[str, dict[str, np.ndarray]]:
    """Prints, and returns by objectives and sampler, the medians over all runs."""
    landscapes = FAMILIES[family]()
    each = math.ceil(seeds / len(landscapes))
    medians: dict[str, dict[str, np.ndarray]] = {objectives: {} for objectives in TARGETS}
    with ProcessPoolExecutor(initializer=_keep, initargs=(landscapes,)) as pool:
        jobs = {
            (objectives, sampler): [pool.submit(scores, i, objectives, sampler, each) for i in range(len(landscapes))]
            for objectives, sampler in itertools.product(TARGETS, SAMPLERS)
        }
        for (objectives, sampler), futures in jobs.items():
            medians[objectives][sampler] = np.median(np.vstack([future.result() for future in futures]), axis=0)
    sizes = ", ".join(f"{len(landscape.truth):,}" for landscape in landscapes)
    for objectives, by_sampler in medians.items():
        print(f"\n{family} ({sizes} candidates), {objectives}: median gap (hypervolume)")
        print(f"{'':8}" + "".join(f"{spent:>20}" for spent in SPENT))
        for sampler, median in by_sampler.items():
            print(f"{sampler:8}" + "".join(f"{f'{percent(g)} ({h:.4f})':>20}" for g, h in median))
        guided = by_sampler["guided"][:, 0]
        behind = [
            f"{s} at {n}"
            for s, m in by_sampler.items()
            for n, lost in zip(SPENT, m[:, 0] < guided, strict=True)
            if lost
        ]
        print(f"guided is behind: {', '.join(behind) or 'nowhere'} (target: nowhere)")
        if family == "simulated":
            spent = TARGETS[objectives]
            for landscape, future in zip(landscapes, jobs[objectives, "guided"], strict=True):
                reached = np.median(future.result()[:, SPENT.index(spent), 0])
                print(f"{' '.join(landscape.region.settings)}: gap at {spent}: {reached:.3%} (target: 0.1 %)")
    return medians


def plot(results: dict[str, dict[str, dict[str, np.ndarray]]], path: Path) -> None:
    figure = Figure(figsize=(3.6 * len(results), 5.4), layout="constrained")
    grid = figure.subplots(2, len(results), squeeze=False, sharex=True, sharey="row")
    for (gaps, volumes), (family, medians) in zip(grid.T, results.items(), strict=True):
        for (sampler, median), marker in zip(medians["latency,ram"].items(), "os^vD", strict=True):
            style = {"marker": marker, "label": sampler, "linewidth": 2.5 if sampler == "guided" else 1}
            gaps.loglog(SPENT, np.clip(100 * median[:, 0], 0.01, 1000), **style)
            volumes.plot(SPENT, median[:, 1], **style)
        gaps.axhline(0.1, color="grey", linestyle=":")
        gaps.set_title({"paper": "the paper's measurements, replayed"}.get(family, family))
        volumes.set_xticks(SPENT, map(str, SPENT))
        volumes.set_xticks([], minor=True)
        volumes.set_xlabel("measurements")
    grid[0, 0].set_ylabel("gap, % (clipped to 0.01 and 1,000)")
    grid[1, 0].set_ylabel("share of the true hypervolume")
    grid[1, -1].legend()
    figure.savefig(path, dpi=100)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", default=list(FAMILIES))
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    results = {family: compare(family, arguments.seeds) for family in arguments.families}
    if arguments.plot:
        plot(results, arguments.plot)
