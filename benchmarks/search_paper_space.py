"""The guided search on the whole `paper` space, really built and run: python -m benchmarks.search_paper_space

The true front is unknown, so the gap is to the best known one: all seeds together, then every neighbour of its points.
The runs are kept in studies/paper-seeds, and it resumes.
"""

import numpy as np

from benchmarks.landscapes import gap
from benchmarks.reference_front import Remembering, best_known
from benchmarks.search import TARGETS
from dse.search.lane import Plan
from dse.search.loop import run_search
from dse.space.goal import Goal
from dse.space.load import load_space
from dse.space.region import Region
from dse.study.folder import join_study, study_in_memory
from dse.targets.sim import SimTarget

SEEDS = 10

if __name__ == "__main__":
    whole = Region.parse(load_space("paper"))
    with SimTarget(whole.space) as simulator, join_study(simulator, "studies/paper-seeds") as study:
        for objectives, trials in TARGETS.items():
            goal, asked = Goal.parse(whole.space, objectives), []
            for seed in range(SEEDS):
                target = Remembering(study, simulator)
                run_search(study_in_memory(target), target, whole, goal, Plan(trials, seed))
                asked.append(target.asked)
            for scenario in whole.scenarios():
                known = best_known(study, simulator, region := whole.narrowed(dict(scenario)), goal)
                truth = known.front(goal)
                gaps = [gap(truth, known.front(goal, [c for c in each if c in region])) for each in asked]
                print(
                    f"{objectives}, {region.settings[0]}, {trials} measurements: median gap {np.median(gaps):.3%} "
                    f"(target: 0.1 %), worst {max(gaps):.3%}; {len(truth)} points, from {len(known.truth)} candidates"
                )
