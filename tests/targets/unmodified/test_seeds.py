"""Operations whose time depends on the RNG."""

import pytest

from dse.targets import seeds
from tests.targets.unmodified.firmware import STEP, good, write_space

SOURCE = """
STAGE(attempt, 1000)
volatile uint32_t out;
static uint32_t draw(void) { while (!(REG(0x50060804) & 1)) {} return REG(0x50060808); }
FUNCTION void step(void) { do out = attempt(out); while (draw() & REJECTED); if (K) out = attempt(out); }
int main(void) {
    REG(0x40023800) |= 1 << 24, REG(0x40023834) |= 64, REG(0x50060800) = 4;
    for (start_caches();;) step();
}"""
TABLES = "[run]\nskip = 1\nsamples = 2\n" + STEP


def test_a_random_operation_is_the_mean_of_seeds_that_all_candidates_share(tmp_path, monkeypatch):
    monkeypatch.setattr(seeds, "MOST_SEEDS", 40)
    space = write_space(tmp_path, SOURCE, TABLES, head="#define REJECTED 3", knobs="0, 1")
    plain, longer = (good(space, K=k) for k in (0, 1))
    (note,) = (note for note in plain.notes if note.kind == "run.over_seeds")
    timing = plain.operations["step"]
    assert note.data["seeds"] == 40
    assert timing.mean == pytest.approx(4 * timing.min, rel=note.data["error"])
    assert timing.max > 8 * timing.min
    assert longer.operations["step"].mean - timing.mean == pytest.approx(1000, rel=0.05)
    assert timing.error == note.data["error"]


def test_a_candidate_that_draws_otherwise_gets_every_seed(tmp_path, monkeypatch):
    monkeypatch.setattr(seeds, "MOST_SEEDS", 24)
    space = write_space(tmp_path, SOURCE, TABLES, head="#define REJECTED (K ? 48 : 3)", knobs="0, 1")
    plain, other = (good(space, K=k).operations["step"] for k in (0, 1))
    assert plain.calls <= 2 * 9
    assert other.calls == 2 * 24


def test_a_candidate_with_another_fixed_cost_needs_no_more_seeds(tmp_path, monkeypatch):
    monkeypatch.setattr(seeds, "MOST_SEEDS", 24)
    source = SOURCE.replace("if (K) out", "for (int i = 0; i < 8 * K; i++) out")
    space = write_space(tmp_path, source, TABLES, head="#define REJECTED 3", knobs="0, 1")
    plain, longer = (good(space, K=k).operations["step"] for k in (0, 1))
    assert longer.calls == plain.calls <= 2 * 9


def test_one_seed_does_where_the_draws_hardly_matter(tmp_path):
    assert "seeds" not in good(write_space(tmp_path, SOURCE, TABLES, head="#define REJECTED 0")).detail
