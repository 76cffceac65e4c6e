"""`dse init --function --patch` on projects that know nothing of dse."""

import shutil

import pytest

from dse.build.image import read_image
from dse.build.itcm import placed_bytes
from dse.errors import InputError
from dse.space.chip import STM32F767ZI
from dse.space.load import load_space
from tests.build.own import needs_make
from tests.init.layouts import Layout

pytestmark = needs_make
needs_cmake = pytest.mark.skipif(not shutil.which("cmake"), reason="needs cmake")


@pytest.fixture
def layout(tmp_path):
    return Layout(tmp_path)


@pytest.mark.parametrize(
    "kind",
    [
        "make",
        pytest.param("cmake", marks=needs_cmake),
        "library",
        "generated_script",
        "reset_in_c",
        "unused_region",
        "two_views_of_flash",
        "windows_files",
    ],
)
def test_after_the_patch_functions_run_from_itcm_and_the_project_still_builds(layout, kind):
    getattr(layout, f"with_{kind}")().set_up()
    record = layout.measure("itcm=scale+step")
    notes = [note for note in record.runs[0].notes if note.kind != "run.resolution"]
    assert (record.status, notes, set(record.runs[0].placed)) == ("ok", [], {"scale", "step"})
    assert min(function.address for function in layout.build(["scale"]).functions) == 0x400
    (layout.folder / "main.c").touch()
    layout.build_as_the_user()
    layout.write("itcm/itcm.ld", "*(.text.scale)\n")
    layout.build_as_the_user()
    assert list(placed_bytes(read_image(layout.elf, STM32F767ZI))) == ["scale"]


@pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
def test_the_program_patch_applies_it_too(layout):
    layout.with_windows_files().set_up(("patch", "-p1", "-i"))
    script = (layout.folder / "flash.ld").read_bytes()
    assert b"INCLUDE itcm.ld" in script and script.count(b"\n") == script.count(b"\r\n")


def test_an_itcm_section_that_exists_is_used_and_none_is_added(layout):
    layout.with_own_section().set_up()
    itcm = load_space(layout.space).itcm
    assert (itcm.current, itcm.capacity) == (("bias", "limit"), 16368)
    assert "itcm_code_start" not in (layout.folder / "dse.patch").read_text()
    image = layout.build(["current", "scale"])
    assert ([name for name, _ in image.itcm_sections], {*placed_bytes(image)}) == (
        [".fast"],
        {"bias", "limit", "scale"},
    )
    assert layout.measure("itcm=current+scale").ok


def test_a_copy_that_main_makes_keeps_main_in_flash(layout):
    layout.with_own_section().edit("startup.s", "ldr r2, =_itcm_load\nbl copy", "")
    copy = "for (volatile uint32_t *to = _sfast, *from = _itcm_load; to < _efast;) *to++ = *from++;"
    layout.edit(
        "main.c", "int main(void) {", f"extern uint32_t _sfast[], _efast[], _itcm_load[];\nint main(void) {{{copy}"
    )
    layout.init(check=False)
    assert load_space(layout.space).itcm.never == ("Reset_Handler", "main")


def test_a_moved_section_keeps_two_views_of_flash_in_step(layout):
    layout.with_own_section().with_two_views_of_flash().set_up()
    assert layout.measure("itcm=current+scale").ok
    layout.edit("flash.ld", "{ . +=", "{ unused =")
    assert "moved only its load address" in layout.measure().detail


def test_without_a_patch_no_region_is_advised_on_top_of_the_projects_own(layout):
    advice = layout.with_own_section().init(check=False).advice
    assert "ORIGIN" not in advice and "add INCLUDE itcm.ld" in advice


def test_a_vector_table_in_itcm_keeps_its_place(layout):
    table = "  .ram_vectors (NOLOAD) : { . += 0x500; } >ITCMRAM\n"
    layout.with_unused_region().edit("flash.ld", "  _sidata", f"{table}  _sidata")
    layout.set_up()
    places = dict(layout.build(["scale"]).itcm_sections)
    assert (places[".ram_vectors"].start, places[".itcm"].start) == (0, 0x800)


def test_a_patched_project_needs_no_second_patch(layout):
    layout.set_up()
    layout.space.unlink()
    assert "has all that ITCM needs" in layout.init(patch=layout.folder / "second.patch", check=False).advice


def test_a_project_that_cannot_be_patched_gets_the_lines_and_no_half_diff(layout):
    layout.write("build.sh", "make\n")
    draft = layout.init(patch=layout.folder / "dse.patch", build="sh build.sh")
    assert draft.builds_the_same and not (layout.folder / "dse.patch").exists()
    assert "no patch was written" in draft.advice and "INCLUDE itcm.ld" in draft.advice


def test_firmware_that_never_ends_runs_until_its_figures_are_stable(layout):
    assert "step took" in layout.init(check=False).advice
    assert load_space(layout.space).run.samples is None
    layout.space.unlink()
    layout.edit("main.c", "round < 4", "")
    layout.init(check=False)
    assert load_space(layout.space).run.samples is None
    assert layout.measure().runs[0].operations["step"].calls >= 100


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"functions": ["stepp"]}, '--function: stepp is not a function .* inlined .* did you mean "step"'),
        ({"compare": ["outptu"]}, '--compare: outptu is not a variable .* did you mean "output"'),
        ({"build": "make && make"}, "no shell"),
    ],
)
def test_a_wrong_option_writes_nothing(layout, options, message):
    with pytest.raises(InputError, match=message):
        layout.init(**options)
    assert not layout.space.exists()


@pytest.mark.parametrize(
    ("edits", "setting"),
    [
        ([("OPT = -Og", "OPT = -O0 -flto"), ("-g -Wall", "-ffunction-sections -Wall")], "optimize=-Os"),
        ([("OPT = -Og", "OPT = 0"), ("$(OPT)", "-O$(OPT)")], "optimize=s"),
    ],
)
def test_the_optimisation_level_is_a_knob_however_it_is_written(layout, edits, setting):
    for edit in edits:
        layout.edit("Makefile", *edit)
    layout.set_up()
    record = layout.measure(setting, "itcm=scale")
    assert record.ok and record.runs[0].image != layout.measure("itcm=scale").runs[0].image


@needs_cmake
def test_the_knob_overrides_a_cmake_targets_own_level(layout):
    layout.with_cmake().edit(
        "CMakeLists.txt", "target_compile_d", "target_compile_options(app.elf PRIVATE -O0)\ntarget_compile_d"
    )
    layout.set_up()
    assert layout.measure("optimize=-O2").metrics["cycles"] < layout.measure().metrics["cycles"]


def test_a_patch_file_is_never_overwritten(layout):
    with pytest.raises(InputError, match="never overwrites; give another --patch"):
        layout.init(patch=layout.folder / "main.c")
    assert not layout.space.exists()


@needs_cmake
def test_cmake_variables_and_options_are_carried_over(layout):
    assert layout.with_cmake("-DLOUD=ON", "-DDIGIT=1").init().builds_the_same
    assert {"-DLOUD=ON", "-DDIGIT=1"} <= {*load_space(layout.space).build.configure}


@pytest.mark.parametrize(("define", "message"), [("GAIN=5", "bytes differ, in scale"), ("GAIN=12345", "another size")])
def test_a_dropped_variable_shows_at_once_and_can_be_given(layout, define, message):
    layout.commands = [["make", f"DEFINES=-D{define}", "OPT=-O2"]]
    draft = layout.init(build="make OPT=-O2")
    assert not draft.builds_the_same and message in draft.advice
    layout.space.unlink()
    assert layout.init(build=f"make OPT=-O2 DEFINES=-D{define}").builds_the_same


def test_an_output_variable_is_found_whatever_its_name_and_its_slash(layout):
    layout.edit("Makefile", "BUILD_DIR = build", "WHERE = build/\nOUT = unused")
    layout.edit("Makefile", "$(BUILD_DIR)/", "$(WHERE)")
    assert layout.init().builds_the_same
    assert "WHERE={build_dir}/" in load_space(layout.space).build.command


def test_a_makefile_below_the_project_whose_first_goal_is_another(layout):
    (layout.folder / "Debug").mkdir()
    rules = (layout.folder / "Makefile").read_text().replace("$(BUILD_DIR)/", "").replace("-Tflash", "-T../flash")
    (layout.folder / "Makefile").unlink()
    layout.write("Debug/makefile", f"VPATH = ..\nclean:\n\trm -f *.o\nall: app.elf\n{rules}")
    layout.commands, layout.elf = [["make", "-C", "Debug", "all"]], layout.folder / "Debug" / "app.elf"
    layout.set_up()
    assert layout.measure("itcm=scale").ok


def test_external_ram_comes_from_the_linker_script_and_another_chips_is_refused(layout):
    layout.edit("flash.ld", "  FLASH (rx)", "  MORE (rw) : ORIGIN = 0x24000000, LENGTH = 512K\n  FLASH (rx)")
    layout.edit("flash.ld", "  _sidata", "  .frame (NOLOAD) : { . += 1000; } >MORE\n  _sidata")
    with pytest.raises(InputError, match=r"outside the memory map of the stm32f767zi; .* --chip"):
        layout.init(chip="stm32f767zi")
    assert layout.init(chip="stm32h723xx").builds_the_same
    assert layout.build().ram == 1004
