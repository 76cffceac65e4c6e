"""Screen, then confirm on a virtual board whose timing differs from the model's: python -m benchmarks.screening"""

from dataclasses import replace

from benchmarks.search_quality.landscapes import gap, points_of
from benchmarks.search_quality.reference import best_known
from dse.search.confirm import confirm_on_board
from dse.search.pipeline import run_search
from dse.search.plan import Plan
from dse.search.runner import Runner
from dse.sim.timing import DEFAULT_CONSTANTS
from dse.space.goal import Goal
from dse.space.load import load_space
from dse.space.region import Region
from dse.study.folder import study_in_memory
from dse.targets.board.target import BoardTarget
from dse.targets.sim import SimTarget
from dse.targets.target import TargetOptions
from dse.targets.virtual import VirtualBoard

OTHER = replace(
    DEFAULT_CONSTANTS, instruction_fill=4, bus_latency=10, mispredict_late=11, decode_redirect=7, narrow_store=3
)

if __name__ == "__main__":
    space = load_space("paper")
    whole, goal, options = Region.parse(space), Goal.parse(space), TargetOptions(iterations=4)
    virtual = VirtualBoard(chip=space.device, seed=space.run.seed, constants=OTHER)
    # The simulator with the board's constants gives the board's figures, without the wait for pyOCD.
    with (
        SimTarget(space) as model,
        SimTarget(space, options, OTHER) as twin,
        BoardTarget(space, options, [virtual]) as board,
    ):
        study, own = study_in_memory(model), study_in_memory(twin)
        study.admit(space, board.setup)
        run_search(study, model, whole, goal, Plan())
        run_search(own, twin, whole, goal, Plan(60))
        runner = Runner(own, twin, goal.mix)
        for scenario in whole.scenarios():
            region, before = whole.narrowed(dict(scenario)), board.programmings
            confirm_on_board(study, board, region, goal)
            confirmed = [record for record in study.records("board", goal.mix) if record.candidate in region]
            same = runner.measure(record.candidate for record in confirmed)
            assert all(same[record.candidate].metrics["cycles"] == record.metrics["cycles"] for record in confirmed)
            simulated = Runner(study, model, goal.mix).measure([region.start()])[region.start()]
            missed = gap(best_known(runner, region, goal), points_of(space, goal, (r.runs[0] for r in confirmed)))
            print(
                f"{region.settings[0]}: gap {missed:.3%} "
                f"in {board.programmings - before} programmings; the board's baseline is "
                f"{same[region.start()].metrics['cycles'] / simulated.metrics['cycles'] - 1:+.1%} from the model's"
            )
