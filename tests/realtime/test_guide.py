import json

from tests.build.own import needs_make
from tests.guides import follow


@needs_make
def test_the_guide_ships_a_build_that_meets_the_deadline(tmp_path):
    folder, _ = follow("guides/deadlines.md", tmp_path)
    shipped = json.loads((folder / "shipped" / "candidate.json").read_text())
    own, baseline = shipped["metrics"], shipped["baseline"]["metrics"]
    assert own["current_loop_response"] <= 3.5 * 216 < baseline["current_loop_response"]
    assert own["load"] < 0.8 * baseline["load"]
    assert all(own[f"{task}_max"] <= 1.005 * baseline[f"{task}_max"] for task in ("speed_loop", "diagnose"))
    assert "From the baseline's load" in (folder / "shipped" / "README.md").read_text()
