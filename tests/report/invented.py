"""Studies of invented figures, whose fronts and effects are known, and which cost no simulation."""

import itertools
import random

import optuna

from dse.build.failure import Status
from dse.notes import Note
from dse.space.load import load_space
from dse.study.header import Search
from dse.study.journal import JOURNAL_NAME, open_journal
from dse.study.study import Study
from dse.targets.measurement import Measurement, Setup, Timing

SIM = Setup("sim", "sim", "invented", "gcc 1", "0123", 4, 1)
BOARD = Setup("board", "board", "", "gcc 1", "0123", 100, 1)
HOSTILE = "</script><img src=x onerror=document.title='hit'>"


def new_study(space, folder=None, objective="latency,ram", **search):
    if folder:
        folder.mkdir(parents=True)
    study = Study(folder, open_journal(folder / JOURNAL_NAME) if folder else optuna.storages.InMemoryStorage())
    study.admit(space, SIM)
    study.note_search(Search("sim", objective, **search))
    return study


def add_failure(study, status, detail, itcm=(), **knobs):
    study.add(Measurement(study.space.candidate(knobs, itcm), SIM, "invented", Status(status), detail))


def add_mlkem(study, itcm=(), setup=SIM, slower=1.0, absent=(), warnings=(), files=(), **knobs):
    """cached_a takes 60 % off encaps and decaps, and cached_hpk 30,000 cycles off encaps; each group gains 1 %.

    low_stack costs 4 % and saves 1,500 bytes of stack. `absent` are functions of the overlay that were inlined.
    """
    candidate = study.space.candidate(knobs, itcm).with_files(files)
    v = candidate.values
    scale = slower * v["parameter_set"] / 768 * 0.99 ** len(candidate.itcm) * (1 + (v["clock_mhz"] - 216) / 21600)
    scale *= 1.04 if v["low_stack"] else 1
    cached = 0.4 if v["cached_a"] else 1
    cycles = {
        "keygen": 300_000 + 10_000 * v["cached_a"],
        "encaps": 300_000 * cached - 30_000 * v["cached_hpk"] - 2_000 * v["cached_pk"],
        "decaps": 400_000 * cached,
        "prepare": 10 + 400_000 * v["cached_a"] + 31_000 * v["cached_hpk"] + 9_000 * v["cached_pk"],
        "check": 5_000,
        "check_pk": 4_990,
        "check_cache": 10,
    }
    aux = 3456 * v["cached_a"] + 32 * v["cached_hpk"] + 1536 * v["cached_pk"]
    placed = {
        f"mlkem_{part}" if part in study.space.itcm.groups else part: 1500
        for part in candidate.itcm
        if part not in absent
    }
    figures = {"ram": 5000 + aux + 1792 * v["dtcm_constants"], "aux": aux, "flash": 26_000}
    study.add(
        Measurement(
            candidate,
            setup,
            setup.model or "board 7",
            notes=(Note("image.absent_code", names=absent),) if absent else (),
            image="feedface",
            clock_mhz=v["clock_mhz"],
            operations={
                name: Timing(
                    round(n * scale), min=n * scale * 0.99, max=n * scale * 1.01, stack=6000 - 1500 * v["low_stack"]
                )
                for name, n in cycles.items()
            },
            figures=figures | {"itcm_bytes": sum(placed.values())},
            buffers={"bench_pk": 1184, "bench_cache": aux},
            placed=placed,
            warnings=warnings,
        )
    )


def mlkem_study(folder=None, **search):
    """For 768 the front is ids 4, 5, 1, 2 and 6, fastest first; 0 is the baseline."""
    study = new_study(load_space("mlkem"), folder, **search)
    add_mlkem(study)
    add_mlkem(study, cached_a=1)
    add_mlkem(study, cached_hpk=1)
    add_mlkem(study, cached_a=1, cached_hpk=1, cached_pk=1)
    add_mlkem(study, ["keccak", "ntt"], cached_a=1, cached_hpk=1, cached_pk=1)
    add_mlkem(study, ["keccak"], cached_a=1, cached_hpk=1)
    add_mlkem(study, ["keccak"])
    add_mlkem(study, clock_mhz=24)
    add_mlkem(study, clock_mhz=108)
    add_mlkem(study, parameter_set=512)
    add_mlkem(study, parameter_set=512, cached_a=1)
    add_failure(study, "hang", HOSTILE, lto=1, optimize="-Os")
    add_failure(study, "hang", "=1+1", lto=1, optimize="-O3")
    add_failure(study, "fault", "\x1b[2Jbus fault", fetch="itcm")
    return study


def large_study(count):
    """All in one scenario, which is the most that the page draws at once."""
    study, draw = mlkem_study(), random.Random(0)
    space, tried = study.space, {record.candidate for record in study.rank().records}
    while len(tried) < count:
        knobs = {name: draw.choice(knob.values) for name, knob in space.knobs.items() if name not in space.scenarios}
        candidate = space.candidate(knobs, draw.sample(sorted(space.itcm.groups), draw.randrange(5)))
        if candidate not in tried:
            tried.add(candidate)
            add_mlkem(study, candidate.itcm, slower=draw.uniform(1, 1.1), **candidate.values)
    return study


def long_front_study(folder=None, **search):
    """Three scenarios with 15 front points each, and no two with the same overlay."""
    study = new_study(load_space("mlkem"), folder, **search)
    for size in (768, 512, 1024):
        add_mlkem(study, parameter_set=size)
        for step, bits in enumerate(itertools.product((0, 1), repeat=4)):
            knobs = dict(zip(("cached_a", "dtcm_constants", "cached_pk", "cached_hpk"), bits, strict=True))
            overlay = ["keccak", *(f"a_long_function_name_{size}_{step}_{n}" for n in range(9))]
            add_mlkem(study, overlay, slower=0.95**step, parameter_set=size, optimize="-O3", **knobs)
    return study
