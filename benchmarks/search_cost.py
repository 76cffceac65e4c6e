"""What choosing the next candidate costs as a study grows: python -m benchmarks.search_cost"""

import time

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.landscapes import LandscapeTarget, synthetic
from dse.search.lane import Lane
from dse.search.plan import Plan
from dse.space.goal import Goal
from dse.study.folder import study_in_memory

if __name__ == "__main__":
    threadpool_limits(1)
    landscape = synthetic(0, switches=7, groups=6)
    target = LandscapeTarget(landscape)
    study, goal = study_in_memory(target), Goal.parse(target.space)
    lane = Lane(study, target, landscape.region, goal, Plan(trials=2000))
    print(f"a synthetic space of {len(landscape.truth):,} candidates")
    seconds = []
    while len(seconds) < 2000:
        began = time.perf_counter()
        batch = lane.propose([], 1, 1)
        seconds.append(time.perf_counter() - began)
        if len(seconds) == 200:
            print(f"at 200 trials:   {np.median(seconds[190:]):.3f} s (target: under 0.1 s)", flush=True)
        for measurement in target.measure(batch):
            study.add(measurement)
    early, late = np.median(seconds[190:200]), np.median(seconds[1990:2000])
    print(f"at 2,000 trials: {late:.3f} s, {late / early:.1f} times that (target: at most 10)")
