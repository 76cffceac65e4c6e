"""A short first run on a board: clocks, cycle counter, RNG, known answers and ITCM."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from dse.build.failure import CandidateFailure
from dse.doctor.finding import Finding
from dse.errors import DseError, InputError
from dse.space.candidate import Candidate
from dse.targets.board.judge import Job, Judge
from dse.targets.board.link import BoardLink
from dse.targets.board.rig import Rig
from dse.targets.board.target import BoardTarget
from dse.targets.framed import Session
from dse.targets.measurement import Measurement
from dse.targets.run import describe, runtime_settings

CLOCK_TOLERANCE = 0.03
"""Under half of the step between the two closest clocks, 30 and 32 MHz."""
_WAIT_SECONDS = 0.5
_REHEARSAL_WAIT_CYCLES = 12_000_000
"""Simulated time has no USB delays to drown, and costs real time."""
_TIMING_TRIES = 3
_REPORT = "Attach the file of dse doctor --report FILE to a bug report."


@dataclass(frozen=True)
class _Selftest:
    asked: int
    counted: int
    seconds: float
    """By the host's clock."""
    random: bytes

    @property
    def mhz(self) -> float:
        return self.counted / max(self.seconds, 1e-9) / 1e6

    def is_near(self, mhz: float) -> bool:
        return abs(self.mhz / mhz - 1) <= CLOCK_TOLERANCE


class _Stopwatch:
    """A link that remembers when its bytes came."""

    def __init__(self, link: BoardLink) -> None:
        self._link, self.write, self.clock_mhz = link, link.write, None
        self._bytes, self._times = b"", list[float]()

    def read(self) -> bytes:
        data = self._link.read()
        self._bytes += data
        self._times += [self._link.world.now()] * len(data)
        return data

    def seconds(self) -> float:
        """From the end of the line that announces the wait to the start of the line that reports it."""
        start = self._bytes.index(b"\n", self._bytes.rindex(b" phase wait "))
        stop = self._bytes.rindex(b"\n", 0, self._bytes.rindex(b" waited ")) + 1
        return self._times[stop] - self._times[start]


def bring_up(target: BoardTarget) -> Iterator[Finding]:
    """Programs each board twice. A board that fails does not keep the others from being checked."""
    try:
        rigs = target.find()
    except InputError:
        raise
    except DseError as error:
        yield Finding("board", "fail", str(error))
        return
    for rig in rigs:
        try:
            yield Finding("board", "ok", f"{rig.name}: {rig.connect()}")
            yield from _Checks(target, rig).run()
        except (DseError, CandidateFailure) as error:
            yield Finding("board", "fail", f"{rig.name}: {error}")


class _Checks:
    def __init__(self, target: BoardTarget, rig: Rig) -> None:
        self._target, self._rig, self._space = target, rig, target.space
        self._judge = Judge(rig, target.builder)

    def run(self) -> Iterator[Finding]:
        yield self._known_answers()
        if self._space.run.protocol == "framed" and self._space.clock is not None:
            yield from self._selftests()
        if self._space.itcm.groups:
            yield self._itcm()
        yield Finding("flash", "ok", f"every image read back as programmed; {self._rig.wear_note()}")

    def _measure(self, candidate: Candidate) -> Measurement:
        image = self._target.builder.build(candidate)
        return self._judge.measure(Job(image, describe(self._space, candidate, image, self._target.setup, "")))

    def _known_answers(self) -> Finding:
        run = self._measure(self._space.candidate())
        if not run.ok:
            return Finding("known answers", "fail", f"{run.status}: {run.detail}", _REPORT)
        if self._space.run.protocol == "plain" and not self._space.run.expect:
            return Finding("known answers", "note", f"none are checked; {_cycles(run)}", "Add run.expect to the space.")
        return Finding("known answers", "ok", _cycles(run))

    def _itcm(self) -> Finding:
        candidate = self._space.candidate(itcm=list(self._space.itcm.groups)[:1])
        run = self._measure(candidate)
        if not run.ok:
            return Finding("itcm", "fail", f"{run.status}: {run.detail}", _REPORT)
        if not run.placed:
            return Finding("itcm", "note", "not checked: the first group puts no function there")
        return Finding("itcm", "ok", f"{', '.join(run.placed)} ran from it; {_cycles(run)}")

    def _selftests(self) -> Iterator[Finding]:
        space, tests = self._space, []
        knob = space.clock_knob
        settings = [{knob: value} for value in sorted(space.knobs[knob].values, key=float)] if knob else [{}]
        for candidate in map(space.candidate, settings):
            mhz = space.clock_mhz(candidate) or 0
            check = f"{mhz:g} MHz"
            try:
                tests.append(test := self._timed_selftest(candidate, mhz))
            except CandidateFailure as failure:
                remedy = f"The PLL needs the ST-LINK's 8 MHz output; check the solder bridges. {_REPORT}"
                yield Finding(check, "fail", str(failure), remedy)
                continue
            detail = f"{test.mhz:.1f} MHz by the host's clock"
            remedy = "The firmware expects an 8 MHz input clock. If that is so, try again on an idle computer."
            yield Finding(check, "ok", detail) if test.is_near(mhz) else Finding(check, "fail", detail, remedy)
        if tests:
            yield _counter(tests)
            yield _rng([test.random for test in tests])

    def _timed_selftest(self, candidate: Candidate, mhz: float) -> _Selftest:
        """A busy host spoils a timing now and then, but a wrong clock is wrong every time."""
        for _ in range(_TIMING_TRIES):
            if (test := self._selftest(candidate, mhz)).is_near(mhz):
                break
        return test

    def _selftest(self, candidate: Candidate, mhz: float) -> _Selftest:
        image = self._target.builder.build(candidate)
        cycles = _REHEARSAL_WAIT_CYCLES if self._target.rehearsal else round(mhz * 1e6 * _WAIT_SECONDS)

        def talk(link: BoardLink) -> _Selftest:
            watch, settings = _Stopwatch(link), runtime_settings(self._space, candidate)
            reply = " ".join(Session(watch, image).request("selftest", cycles=cycles, **settings))
            found = re.fullmatch(r"waited cycles=(\d+) rng bytes=((?:[0-9a-f]{8})+)", reply)
            if not found:
                raise DseError(f"the firmware's selftest is not the harness's: it said {reply!r}")
            return _Selftest(cycles, int(found[1]), watch.seconds(), bytes.fromhex(found[2]))

        return self._rig.converse(image, talk, mhz)


def _cycles(run: Measurement) -> str:
    return ", ".join(f"{name} {timing.mean:,.0f}" for name, timing in run.operations.items()) + " cycles"


def _counter(tests: list[_Selftest]) -> Finding:
    overshoot = max(test.counted - test.asked for test in tests)
    detail = f"timed waits ended at most {overshoot:,} cycles late"
    if overshoot > min(test.asked for test in tests) / 100:
        return Finding("cycle counter", "fail", f"it jumps: {detail}", _REPORT)
    return Finding("cycle counter", "ok", detail)


def _rng(samples: list[bytes]) -> Finding:
    """Catches a generator that is stuck or badly biased. It is no test of entropy."""
    for sample in samples:
        words = {sample[start : start + 4] for start in range(0, len(sample), 4)}
        ones = int.from_bytes(sample).bit_count() / (8 * len(sample))
        if len(words) < len(sample) // 4 or not 0.25 < ones < 0.75:
            return Finding("rng", "fail", f"it gave {sample.hex(' ', 4)}", _REPORT)
    return Finding("rng", "ok", f"{sum(map(len, samples)) // 4} words, none stuck")
