"""Values that change time by little are chosen by what they do beside an overlay."""

from dse.search.changes import Changes
from dse.search.minor import with_best_minor_values
from dse.search.runner import Batch, Runner
from dse.search.scenario import ScenarioState
from dse.space.goal import Goal
from dse.space.region import Region
from dse.study.folder import study_in_memory
from tests.search.test_strategies import Firmware

KNOBS = {name: [0, 1] for name in ("table", "cache", "lto", "order", "inline")}


def in_flash(table, cache, lto, order, inline):
    """By the luck of the layout, `lto` loses and `order` gains. Beside `cache` alone, `inline` costs RAM."""
    cycles = 1e6 - 300_000 * table - 100_000 * cache + 5000 * lto - 4000 * order - 3000 * inline
    return cycles, 4096 * table + 512 * cache + 64 * inline * cache * (1 - table)


def with_overlay(table, cache, lto, order, inline):
    return 990_000 - 300_000 * table - 100_000 * cache - 4000 * lto - 3000 * inline


def tuned(*wanted, trials=None):
    target = Firmware(KNOBS, in_flash)
    space, goal = target.space, Goal.parse(target.space, "cycles,ram")
    runner = Runner(study_in_memory(target), target, goal.mix)
    runner.measure([space.candidate(), *(space.candidate({name: 1}) for name in KNOBS)])
    records = runner.measure(candidates := [space.candidate(dict.fromkeys(names, 1)) for names in wanted])
    state, found = ScenarioState(runner, Region.parse(space), goal, trials), []

    def retime(candidates, rounds):
        yield Batch()
        return {candidate: with_overlay(**candidate.values) for candidate in candidates}

    def strategy():
        found.extend((yield from with_best_minor_values(state, [records[each] for each in candidates], retime)))

    runner.run([strategy()])
    return [set(space.changes(record.candidate)) for record in found]


def test_a_value_that_loses_in_flash_and_wins_with_an_overlay_goes_to_every_point_and_a_lucky_one_leaves():
    assert tuned(["table", "cache", "order"], ["order"]) == [{"table", "cache", "lto", "inline"}, {"lto", "inline"}]


def test_a_point_that_would_grow_stays_as_it_is():
    assert tuned(["table", "cache"], ["cache"])[1] == {"cache"}


def test_without_trials_for_them_and_their_overlays_the_points_stay():
    assert tuned(["table", "cache"], ["table"], trials=9) == [{"table", "cache"}, {"table"}]


def test_points_are_crossed_in_the_values_that_cost_no_size_however_much_time_those_lose_in_flash():
    target = Firmware({"table": [0, 1], "lto": [0, 1]}, lambda table, lto: (1e6 - 3e5 * table + 1e6 * lto, 64 * table))
    space, goal = target.space, Goal.parse(target.space, "cycles,ram")
    runner = Runner(study_in_memory(target), target, goal.mix)
    plain, table, lto, both = (space.candidate({"table": n % 2, "lto": n // 2}) for n in range(4))
    runner.measure([plain, table, both])
    assert set(Changes(ScenarioState(runner, Region.parse(space), goal, None)).crosses([both, plain])) == {table, lto}
