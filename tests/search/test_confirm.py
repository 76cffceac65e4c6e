import json
import re
from dataclasses import replace

from dse.search.confirm import confirm_on_board
from dse.search.pipeline import run_search
from dse.search.plan import Plan
from dse.sim.timing import DEFAULT_CONSTANTS
from dse.space.goal import Goal
from dse.space.load import load_space
from dse.space.region import Region
from dse.study.folder import study_in_memory
from dse.targets.board.target import BoardTarget
from dse.targets.measurement import Timing
from dse.targets.sim import SimTarget
from dse.targets.target import TargetOptions
from dse.targets.virtual import VirtualBoard
from tests.landscapes import SETUP, LandscapeTarget, gap, synthetic


def screen(model, board, region, plan):
    study, goal = study_in_memory(model), Goal.parse(model.space)
    study.admit(model.space, board.setup)
    run_search(study, model, region, goal, plan)
    confirm_on_board(study, board, region, goal)
    return study


def test_the_board_overturns_a_choice_that_the_simulator_got_wrong():
    simulated = replace(synthetic(4, switches=4, groups=2), noise=0)
    goal = Goal.parse(simulated.region.space)
    model = LandscapeTarget(simulated, setup=replace(SETUP, target="sim", source="sim"))

    def on_board(run):
        factor = 1.02 * (1.01 if run.candidate.values["depth"] == 8 else 1)
        return replace(run, operations={name: Timing(t.mean * factor) for name, t in run.operations.items()})

    real = replace(simulated, truth={candidate: on_board(run) for candidate, run in simulated.truth.items()})
    board = LandscapeTarget(real, setup=replace(SETUP, target="board", source="board"))
    study = screen(model, board, simulated.region, Plan(80))
    trusting = [record.candidate for record in study.rank(target="sim").front]
    assert (
        gap(real.front(goal), real.front(goal, board.asked)) < 0.001 < gap(real.front(goal), real.front(goal, trusting))
    )
    assert len(board.asked) <= 20


def test_a_virtual_board_with_other_constants_gives_its_own_front(tiny):
    space = load_space(tiny)
    region, options = Region.parse(space, ["bug=0", "clock_mhz=216"]), TargetOptions(iterations=4, workers=1)
    constants = replace(DEFAULT_CONSTANTS, mispredict_early=12, mispredict_late=16, instruction_fill=18)
    virtual = VirtualBoard(chip=space.device, seed=space.run.seed, constants=constants)
    with SimTarget(space, options) as model, BoardTarget(space, options, [virtual]) as board:
        study = screen(model, board, region, Plan(sampler="grid"))
        rehearsed = study.rank(target="board")
        assert board.programmings == len(rehearsed.records) <= 20
    with SimTarget(space, options, constants) as twin:
        run_search(own := study_in_memory(twin), twin, region, Goal.parse(space), Plan(sampler="grid"))

    def cycles(ranking):
        return [record.metrics["cycles"] for record in ranking.front]

    assert cycles(rehearsed) != cycles(study.rank(target="sim"))
    assert all(found <= 1.001 * true for found, true in zip(cycles(rehearsed), cycles(own.rank()), strict=True))
    assert {len(record.runs) for record in rehearsed.front} == {board.repeats}


def test_confirm_and_screen_work_from_the_command_line(cli, tiny, tmp_path):
    narrow = ["--set", "bug=0", "--set", "itcm=none", "--set", "unroll=1,8", "--trials", 6]
    board = ["--probe", "virtual", "--iterations", 4, "--json"]
    cli("search", tiny, *narrow, "--study", "s")
    confirmed = json.loads(cli("confirm", "s", *board).stdout)
    screened = json.loads(cli("search", tiny, *narrow, "--target", "board", "--screen", "sim", *board).stdout)
    assert [point["metrics"] for point in confirmed] == [point["metrics"] for point in screened] != []
    assert {(point["source"], point["runs"]) for point in confirmed} == {("sim", 3)}
    assert json.loads(cli("confirm", "s", *board).stdout) == confirmed
    table = cli("confirm", "s", *board[:-1]).stdout.partition("predicted  measured")[2]
    assert all(re.search(rf"{point['id']} +([\d.,]+) +\1 +\+0.00 %", table) for point in confirmed)


def test_a_grid_over_clocks_programs_each_image_once(tiny):
    space = load_space(tiny)
    region = Region.parse(space, ["bug=0", "itcm=none", "unroll=1"])
    with BoardTarget(
        space, TargetOptions(iterations=1, workers=1), [VirtualBoard(chip=space.device, seed=space.run.seed)]
    ) as board:
        board.repeats = 1
        run_search(study := study_in_memory(board), board, region, Goal.parse(space), Plan(sampler="grid"))
        assert (len(study.rank().records), board.programmings) == (6, 2)
