"""A space that extends another."""

import pytest

from dse.build.inputs import Inputs, changed_files
from dse.build.recipe import declared_files, fingerprint, recipe_of
from dse.errors import InputError
from dse.space.load import load_space


def written(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_inherited_paths_still_name_the_same_files(tmp_path):
    own = load_space(written(tmp_path / "odd [name]" / "own.toml", 'extends = "mlkem_h743"'))
    shipped = load_space("mlkem_h743")
    assert recipe_of(own, own.candidate()) == recipe_of(shipped, shipped.candidate())
    assert (own.folder / own.export.config).resolve() == (shipped.folder / shipped.export.config).resolve()


def test_the_way_to_the_installation_is_no_part_of_a_study(tmp_path):
    near, far = (load_space(written(tmp_path / name, 'extends = "mlkem"')) for name in ("own.toml", "deep/own.toml"))
    here, there = (Inputs(space.folder, declared_files(space)).digests for space in (near, far))
    assert fingerprint(near, here) == fingerprint(far, there)
    assert all(here.values()) and not changed_files(far.folder, here)


def test_tables_merge_lists_replace_and_arrays_of_tables_add_up(tmp_path):
    written(tmp_path / "base" / "middle.toml", 'extends = "mlkem"\n[knobs]\nclock_mhz = { values = [24, 48] }')
    text = """extends = "base/middle.toml"
without = "dtcm"
objective = "cycles,stack"
[build]
flags = ["-g", "..."]
[[build.when]]
if = "trng == 1"
flags = "-DNOISY"
"""
    space, shipped = load_space(written(tmp_path / "own.toml", text)), load_space("mlkem")
    assert (space.knobs["clock_mhz"].values, space.knobs["clock_mhz"].runtime) == ((24, 48), True)
    assert space.build.flags == ("-g", *shipped.build.flags)
    assert len(space.build.when) == len(shipped.build.when) + 1
    assert (space.places_data, space.objective) == (False, "cycles,stack")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('extends = "own.toml"', "own.toml is reached twice"),
        ('extends = "mlkme"', 'did you mean "mlkem"'),
        ("extends = 3", "extends: expected a text"),
        ('extends = "mlkem"\nwithout = "knobs.tnrg"', 'has no "knobs.tnrg"; did you mean "trng"'),
        ('extends = "sub/broken.toml"', "extends: broken.toml: not valid TOML"),
        ('extends = "sub/make.toml"', "runs in its own folder"),
    ],
)
def test_a_slip_is_named(tmp_path, text, cause):
    written(tmp_path / "sub" / "broken.toml", "chip = ")
    written(tmp_path / "sub" / "make.toml", '[build]\ncommand = "make"')
    with pytest.raises(InputError, match=cause):
        load_space(written(tmp_path / "own.toml", text))
