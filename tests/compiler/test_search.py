import json
import os
import shutil
import subprocess
from dataclasses import replace

import pytest

import dse
from dse.build.image import read_image
from dse.notes import Note
from dse.report.account import account_sentences
from dse.report.comparison import Difference
from dse.search.pipeline import run_search
from dse.search.plan import Plan
from dse.space.goal import Goal
from dse.space.load import load_space
from dse.space.region import Region
from dse.study.folder import join_study
from dse.targets.sim import SimTarget
from dse.targets.target import TargetOptions
from tests.build.own import needs_make

pytestmark = needs_make


def searched(project, objective="cycles,flash", **options):
    return dse.search(project.space, objective, study=project.folder / "study", workers=1, **options)


def flags_of(record):
    return {each.name: each.flags for each in record.candidate.files}


def fastest(ranking):
    return min(ranking.front, key=lambda record: record.metrics["cycles"])


def built_without_dse(project, out):
    record = json.loads((out / "candidate.json").read_text())
    for command in record["build"]:
        subprocess.run(command, cwd=project.folder, env={"PATH": os.defpath}, check=True, capture_output=True)
    elf = project.folder / f"build-{record['id']}" / "app.elf"
    return read_image(elf, load_space(project.space).device).hash


@pytest.fixture(scope="module")
def ranking(shared_project):
    return searched(shared_project)


@pytest.fixture(scope="module")
def shipped(shared_project, ranking):
    best = min(
        (r for r in ranking.known if any(f.profile for f in r.candidate.files)), key=lambda r: r.metrics["cycles"]
    )
    dse.export(shared_project.folder / "study", best.id, shared_project.folder / "ship")
    return best


def test_the_front_is_faster_and_smaller_than_the_projects_own_level(ranking):
    own = ranking.baseline(fastest(ranking)).metrics
    assert fastest(ranking).metrics["cycles"] < 0.99 * own["cycles"]
    assert min(point.metrics["flash"] for point in ranking.front) < own["flash"]


def test_of_files_that_never_ran_only_the_harmless_get_smaller(ranking):
    assert flags_of(fastest(ranking))["report.c"] == ("-Os",)
    assert not any(flags_of(record).keys() & {"driver.c", "settle.c", "own.c"} for record in ranking.known)


def test_a_record_lists_what_each_files_flags_bought(ranking):
    files = fastest(ranking).to_json(ranking.space)["files"]
    assert files["step.c"]["bought"]["cycles"] < 0 and files["report.c"]["bought"]["flash"] < 0


def test_the_account_of_a_build_says_if_it_takes_much_more_flash(ranking):
    own = ranking.baseline(best := fastest(ranking)).metrics["flash"]
    for flash, is_said in ((own + 8, False), (2 * own, True)):
        sentences = account_sentences(ranking, replace(best, metrics={**best.metrics, "flash": flash}))
        assert (f"Flash grows from {own:,} to {flash:,} bytes." in sentences) == is_said


def test_compare_names_the_files_that_differ_and_prices_them(shared_project, ranking):
    best = fastest(ranking)
    found = dse.compare(shared_project.folder / "study", ranking.baseline(best).id, best.id, workers=1)
    assert found.files == sorted(flags_of(best))
    (step,) = found.steps
    assert step.changes["cycles"] == best.metrics["cycles"] - ranking.baseline(best).metrics["cycles"]


def test_a_difference_of_placement_leaves_the_flags_of_files_alone(ranking):
    best = fastest(ranking).candidate
    moved = best.with_placement({"itcm": ("step",)})
    assert Difference("", parts=frozenset(["step"])).taken(ranking.space, best, moved) == moved


def test_the_export_gives_the_measured_bytes_without_dse(shared_project, shipped):
    assert built_without_dse(shared_project, shared_project.folder / "ship") == shipped.runs[0].image


@pytest.mark.parametrize("pattern", ["*.gcda", "dse-flags"])
def test_a_damaged_export_stops_the_build(shared_project, shipped, tmp_path, pattern):
    moved = shutil.copytree(shared_project.folder, tmp_path / "elsewhere")
    path = next((moved / "ship" / "compiler").glob(pattern))
    path.unlink() if path.suffix else path.chmod(0o644)
    done = subprocess.run(
        ["make", "-f", "ship/compiler.mk", "-f", "Makefile"], cwd=moved, capture_output=True, text=True
    )
    assert done.returncode and f"lacks {path.name}" in done.stderr


def test_the_line_of_the_readme_gives_them_too(shared_project, shipped, tmp_path):
    moved = shutil.copytree(shared_project.folder, tmp_path / "elsewhere")
    assert "\n    include ship/compiler.mk\n" in (moved / "ship" / "README.md").read_text()
    (moved / "Makefile").write_text(f"{(moved / 'Makefile').read_text()}include ship/compiler.mk\n")
    subprocess.run(["make"], cwd=moved, check=True, capture_output=True)
    assert (
        read_image(moved / "build" / "app.elf", load_space(moved / "space.toml").device).hash == shipped.runs[0].image
    )


@pytest.mark.parametrize("with_cmake", [False, True])
def test_an_export_that_the_project_includes_changes_no_later_figure_or_export(project, with_cmake):
    if with_cmake:
        project.use_cmake()
        (project.folder / "part").mkdir()
        (project.folder / "part" / "CMakeLists.txt").write_text("project(part C)\n")
        project.edit("CMakeLists.txt", "add_library", "add_subdirectory(part)\nadd_library")
    project.edit("space.toml", 'profile = "auto"\n', "")
    known, study = searched(project, "cycles", trials=4).known, project.folder / "study"
    plain, first, second = sorted(known, key=lambda record: len(record.candidate.files))[:3]
    dse.export(study, first.id, project.folder / "ship")
    name, line = (
        ("CMakeLists.txt", "include(ship/compiler.cmake)") if with_cmake else ("Makefile", "include ship/compiler.mk")
    )
    with (project.folder / name).open("a") as stream:
        print(line, file=stream)
    assert all(each.passed for each in dse.check(project.folder / "ship").findings)
    assert project.build().hash == plain.runs[0].image != first.runs[0].image
    again = dse.search(project.space, "cycles", study=project.folder / "again", workers=1, trials=4)
    for record in (plain, second):
        (same,) = (each for each in again.known if each.candidate == record.candidate)
        dse.export(project.folder / "again", same.id, out := project.folder / f"ship-{same.id}")
        assert built_without_dse(project, out) == record.runs[0].image


@pytest.mark.parametrize(
    ("name", "old", "new", "stale"),
    [
        ("step.c", "static", "/* A comment. */\nstatic", False),
        ("step.c", "> 250", "> 2", True),
        ("limit.h", "return value;", "while (value > 99) value = value / 3 + 1;\nreturn value;", True),
    ],
)
def test_check_fails_on_a_stale_profile_and_names_the_cure(shared_project, shipped, tmp_path, name, old, new, stale):
    moved = shutil.copytree(shared_project.folder, tmp_path / "elsewhere")
    (moved / name).write_text((moved / name).read_text().replace(old, new))
    failed = [each for each in dse.check(moved / "ship", run=False).findings if not each.passed]
    assert [each.subject for each in failed] == ["step.c"] * stale
    assert all("dse search" in each.text and "--renew" in each.text for each in failed)


def test_a_cmake_export_gives_the_measured_bytes(project):
    project.use_cmake()
    project.edit("space.toml", 'files = "auto"\n', "")
    best = max(searched(project, "cycles", trials=3).known, key=lambda record: len(record.candidate.files))
    assert best.candidate.files and all(each.profile for each in best.candidate.files)
    dse.export(project.folder / "study", best.id, project.folder / "ship")
    assert built_without_dse(project, project.folder / "ship") == best.runs[0].image


def test_a_cmake_export_works_from_a_space_in_another_folder(project):
    project.use_cmake()
    project.edit("space.toml", '"-S", "."', '"-S", "top"')
    project.edit("space.toml", 'profile = "auto"\n', "")
    (top := project.folder / "top").mkdir()
    for path in (*project.folder.glob("*.[ch]"), project.folder / "link.ld", project.folder / "CMakeLists.txt"):
        path.rename(top / path.name)
    best = max(searched(project, "cycles", trials=3).known, key=lambda record: len(record.candidate.files))
    dse.export(project.folder / "study", best.id, project.folder / "ship")
    assert 'include("../ship/compiler.cmake")' in (project.folder / "ship" / "README.md").read_text()
    assert built_without_dse(project, project.folder / "ship") == best.runs[0].image


def test_a_file_that_goes_wrong_at_a_level_is_found_and_the_others_still_get_it(project):
    project.edit("space.toml", 'profile = "auto"\n', "")
    project.edit("fold.c", "    return", "#ifdef __OPTIMIZE_SIZE__\n    value++;\n#endif\n    return")
    small = {r.ok: flags_of(r) for r in searched(project, "cycles", trials=5).known if r.candidate.files[:1]}
    assert small == {True: {"step.c": ("-Os",)}, False: {"fold.c": ("-Os",)}}


def test_a_file_that_went_wrong_is_offered_nothing_more(project):
    project.edit("space.toml", 'profile = "auto"\n', "")
    project.edit("fold.c", "    return", "#ifdef __OPTIMIZE_SIZE__\n    value++;\n#endif\n    return")
    tried = [flags_of(record) for record in searched(project, "cycles").known]
    assert {each["fold.c"] for each in tried if "fold.c" in each} == {("-Os",)}
    assert len({each["step.c"] for each in tried if "step.c" in each}) > 2


def test_under_link_time_optimisation_one_file_changes_at_a_time_and_its_price_is_the_whole_change(project):
    project.edit("Makefile", "-mthumb", "-mthumb -flto")
    project.edit("step.c", "uint32_t step(", "__attribute__((noinline, used)) uint32_t step(")
    ranking = searched(project, "cycles")
    own, best = ranking.baseline(fastest(ranking)).metrics, fastest(ranking)
    assert best.metrics["cycles"] < 0.99 * own["cycles"]
    assert any(each.profile for record in ranking.known for each in record.candidate.files)
    for metric in ("cycles", "flash"):
        bought = sum(each.bought[metric] for each in best.candidate.files)
        assert bought == pytest.approx(best.metrics[metric] - own[metric], rel=0.05)


def test_a_mix_that_the_workloads_own_check_refuses_is_on_no_front(project):
    def refuse(candidate):
        return [Note("hazard.leak", "step", cause="a test")] * bool(candidate.files)

    space = load_space(project.space)
    target = SimTarget(space, TargetOptions(workers=1))
    with join_study(target, project.folder / "study", None) as study:
        done = run_search(study, target, Region.parse(space), Goal.parse(space, "flash"), Plan(3), vetting=refuse)
        ranking = study.ranking_of(done)
    assert {str(record.status) for record in ranking.known if record.candidate.files} == {"unsafe"}
    assert not any(point.candidate.files for point in ranking.front)


def test_nothing_is_tuned_while_nothing_checks_the_answers(project, caplog):
    project.edit("space.toml", 'compare = ["result"]', "")
    assert len(searched(project).known) == 1
    assert "[compiler] is not searched" in caplog.text
