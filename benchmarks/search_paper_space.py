"""The guided search on the whole `paper` space, really built and run.

    python -m benchmarks.search_paper_space [--toolchain gcc|zig] [--sets 512,768] [latency,ram] [cycles,ram,aux]

Each true front takes about 12,000 runs, which are kept in studies/paper-truth-TOOLCHAIN. It resumes.
"""

import argparse

import numpy as np

from benchmarks.landscapes import gap, remembered_runs
from benchmarks.reference_front import Remembering, best_known, run_every_overlay
from benchmarks.search import TARGETS
from dse.search.loop import run_search
from dse.search.plan import Plan
from dse.space.goal import Goal
from dse.space.region import Region
from dse.study.folder import study_in_memory

SEEDS = 10
CLOCKS = {"latency,ram": 216, "cycles,ram,aux": 24}
IDLE = {"flash_accel": 0, "dtcm_constants": 0}
"""Overlays are run only at these values. `best_known` then tries every other at each point of the front."""

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("objectives", nargs="*", default=list(TARGETS))
    parser.add_argument("--toolchain")
    parser.add_argument("--sets", default="512,768,1024")
    arguments = parser.parse_args()
    with remembered_runs(arguments.toolchain) as (study, simulator):
        whole = Region.parse(simulator.space, [f"parameter_set={arguments.sets}"])
        print(f"{simulator.setup.label}, {simulator.setup.toolchain}")
        for objectives in arguments.objectives:
            goal, trials, asked = Goal.parse(whole.space, objectives), TARGETS[objectives], []
            for seed in range(SEEDS):
                target = Remembering(study, simulator)
                run_search(study_in_memory(target), target, whole, goal, Plan(trials, seed))
                asked.append(target.asked)
            for scenario in whole.scenarios():
                region = whole.narrowed(dict(scenario))
                run_every_overlay(study, simulator, region.narrowed(IDLE | {"clock_mhz": CLOCKS[objectives]}), goal)
                known = best_known(study, simulator, region, goal)
                truth = known.front(goal)
                gaps = [gap(truth, known.front(goal, [c for c in each if c in region])) for each in asked]
                print(
                    f"{objectives}, {region.settings[0]}, {trials} measurements: median gap {np.median(gaps):.3%} "
                    f"(target: 0.1 %), worst {max(gaps):.3%}; {len(truth)} points, from {len(known.truth)} candidates",
                    flush=True,
                )
