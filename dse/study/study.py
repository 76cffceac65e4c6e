"""An append-only set of measurements, kept in an Optuna storage. `docs/reference/formats.md` gives the format."""

import copy
import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import optuna
from optuna.storages import BaseStorage

from dse.build.failure import Status
from dse.errors import InputError
from dse.space.candidate import Candidate
from dse.space.goal import Goal
from dse.space.region import Region
from dse.space.repower import repowered
from dse.space.restrictions import restricted_as_today
from dse.space.space import Space
from dse.study.accounts import ACCOUNTS, Accounts
from dse.study.front import Ranking
from dse.study.header import (
    FORMAT_VERSION,
    VIRTUAL,
    Search,
    Series,
    Version,
    read_versions,
    series_json,
    slot_of,
    space_json,
)
from dse.study.log import MEASUREMENTS, Log, Run, load_or_create
from dse.study.mismatch import Mismatch, other_goal, other_image, other_run, other_space
from dse.study.record import Record
from dse.study.results import Results, in_terms_of
from dse.targets.measurement import Measurement, Setup


class Study:
    """One version of a study, by default the newest. Get one from `dse.study.folder`.

    A `target` is "sim", "board" or "replay". Where a study has both a rehearsal and a real board, "board" is the one
    that was admitted, or else the real one, and "virtual" is the rehearsal.
    """

    def __init__(self, folder: Path | None, storage: BaseStorage, prefix: str = "", version: int | None = None) -> None:
        self.folder = folder
        self.prefix = prefix
        """Sets this study's names apart from others in a shared database."""
        self.rebuilt = 0
        """How many runs it had when this command last built all their candidates again."""
        self._storage, self._log = storage, Log(storage, prefix)
        self._admitted: dict[str, str] = {}
        self._search_key = ""
        self.versions = read_versions(self._log.attributes(), folder)
        numbers = [each.number for each in self.versions]
        if version is not None and version not in numbers:
            raise InputError(f"--version: this study has version {', '.join(map(str, numbers))}, not {version}")
        self._view(self.versions[numbers.index(version or numbers[-1])])

    def at_version(self, version: Version) -> "Study":
        """Another version of this study, to read."""
        other = copy.copy(self)
        other._view(version)
        return other

    def follow_space_file(self, power: str | Path | None = None) -> None:
        """Read it with the `restrictions` and `[power]` that its space file has now, and with the keys of `--power`."""
        for version in self.versions:
            if version.space:
                version.space = repowered(version.space, power)
        # An earlier version's candidates cannot be shipped, and it may have other knobs.
        if (newest := self.versions[-1]).space:
            newest.space = restricted_as_today(newest.space)

    def optuna_study(self, name: str, objectives: int = 1) -> optuna.Study:
        """This version's Optuna study of that name in the same storage, made if need be."""
        return load_or_create(
            self._storage, self.prefix + (name if name == MEASUREMENTS else self.version.key(name)), objectives
        )

    @property
    def space(self) -> Space:
        """The space as it was last searched, so that reading a study needs no space file."""
        if self.version.space is None:
            raise InputError(f"the study in {self.folder} has no space yet; run its search again")
        return self.version.space

    @property
    def searches(self) -> list[Search]:
        return self.version.searches

    @property
    def setups(self) -> dict[str, Setup]:
        """By target. One that never gave a result, such as a board that was not found, does not count."""
        used = self._used() or self.version.series
        slots = {slot: slot for slot in used if slot != VIRTUAL or "board" in used}
        slots = ({"board": VIRTUAL} if VIRTUAL in used else {}) | slots | self._admitted
        return {target: self.version.series[slot].setup for target, slot in slots.items()}

    def admit(self, space: Space, setup: Setup, *, renew: bool = False, keep: str = "", other_bytes: str = "") -> None:
        """Prepare for measurements of this space under this setup.

        If they would not be comparable with the study's, this raises `Mismatch`, or with `renew` starts a new version.
        `keep` is a target whose results no renewal may set aside. `other_bytes` is the cause if images have changed.
        """
        slot, used = slot_of(setup), self._used()
        for series in used.values():
            if (series.setup.target == "replay") != (setup.target == "replay"):
                raise Mismatch(f"this study's figures are {series.setup.label}", renewable=False)
        old_space = self.version.space or space
        causes = {
            name: other_space(old_space, space)
            or other_bytes
            or other_image(series.setup, setup)
            or (other_run(series.setup, setup) if name == slot else "")
            for name, series in used.items()
        }
        if cause := next(filter(None, causes.values()), ""):
            if not renew or causes.get(keep):
                raise Mismatch(cause)
            self._renew({name: series for name, series in used.items() if not causes[name]})
        self._retire_timeouts(old_space, space)
        self.version.space = space
        if slot not in self._used():
            self.version.series[slot] = Series(setup, self.version.number)
        self._admitted[setup.target] = slot
        self._write_header()

    def restate(self, fingerprint: str) -> None:
        """File this version's results under another digest of the same sources."""
        for slot, series in self.version.series.items():
            self.version.series[slot] = replace(series, setup=replace(series.setup, fingerprint=fingerprint))
        self._write_header()

    def add(self, measurement: Measurement) -> None:
        for each in self.version.series.values():
            image = self._results_of(each).image(measurement.candidate)
            if image and measurement.image and image != measurement.image:
                raise Mismatch(f"{measurement.candidate} now builds to other bytes than this study measured")
        series = self.version.series.get(slot_of(measurement.setup))
        self._log.append(series.since if series else self.version.number, measurement)
        self._file_new_runs()
        if series and (cause := self._results_of(series).conflict(measurement.setup)):
            raise Mismatch(f"another worker began this study at the same time, and {cause}")

    def refresh(self) -> None:
        """Take in what other workers have added."""
        self._log.refresh()
        self._file_new_runs()

    def refresh_header(self) -> None:
        """Take in what other workers have noted."""
        stored = next(each for each in read_versions(self._log.attributes()) if each.number == self.version.number)
        self.version.searches, self.version.retired = stored.searches, stored.retired
        self.version.inputs |= stored.inputs
        self.version.accounts = stored.accounts

    def note_search(self, search: Search) -> None:
        """Remember a search, as the default for later rankings."""
        self._search_key = self._new_key("search")
        self._note(self._search_key, asdict(search))

    def note_stop(self, search: Search) -> None:
        """Replace the search that was last noted here by the same with its reasons for stopping."""
        self._note(self._search_key, asdict(search))

    def note_inputs(self, inputs: Mapping[str, str]) -> None:
        self._note(self._new_key("inputs"), dict(inputs))

    def note_accounts(self, accounts: Accounts) -> None:
        self._note(self._new_key("accounts"), ACCOUNTS.dump_python(accounts, mode="json"))

    def retire(self, runs: Iterable[Run]) -> None:
        """Have these measured again."""
        if ids := [run.id for run in runs]:
            self._note(self._new_key("retired"), ids)
            self._view(self.version)

    def runs(self) -> list[Run]:
        """Those of every target."""
        return [run for series in self.version.series.values() for run in self._results_of(series).runs]

    def has(self, target: str, candidate: Candidate) -> bool:
        return self.run_count(target, candidate) > 0

    def run_count(self, target: str, candidate: Candidate) -> int:
        return self._results(target).count(candidate)

    def retries(self, target: str) -> list[Candidate]:
        """Those whose failure was retired, and that have not been measured since."""
        return self._results(target).retries

    def records(self, target: str, mix: Mapping[str, float]) -> list[Record]:
        """One per candidate tried on that target, in order."""
        return self._results(target).records(self.space, mix)

    def earlier_records(self, target: str, mix: Mapping[str, float]) -> list[Record]:
        """That target's records before it was renewed. Knobs that were added since take their baseline value."""
        now = self.version.series.get(slot := self._slot(target))
        for version in reversed(self.versions):
            series = version.series.get(slot)
            if version.space and series and now and series.since < now.since:
                records = self._results_of(series).records(version.space, mix)
                if translated := in_terms_of(self.space, version.space, records):
                    return translated
        return []

    def rank(
        self,
        objective: str | None = None,
        *,
        limits: Sequence[str] | None = None,
        mix: str | None = None,
        settings: Sequence[str] = (),
        target: str | None = None,
    ) -> Ranking:
        """The fronts. What is not given is as in the last search; `limits=["none"]` lifts its limits."""
        space, setups = self.space, self.setups
        # A rehearsal is shown unasked only where there is nothing else.
        real = [name for name, setup in setups.items() if slot_of(setup) != VIRTUAL]
        searched = [
            search.target for search in reversed(self.searches) if search.target in real and not search.rehearsal
        ]
        target = target or next(iter([*searched, *real, *setups]), "")
        if not (setup := setups.get(target) or next((s for s in setups.values() if slot_of(s) == target), None)):
            raise InputError(f'this study has no results from "{target}"; it has {", ".join(setups) or "none"}')
        default = Search.of(setup, Region.parse(space), Goal.parse(space))
        own = [search for search in self._searches_so_far() if search.target == setup.target]
        last = ([default, *own, *(search for search in own if search.rehearsal == default.rehearsal)])[-1]
        wanted = [text for text in limits or last.limits if text.lower() != "none"]
        goal = Goal.parse(space, last.objective if objective is None else objective, wanted, mix or last.mix)
        aims = [Goal.parse(space, search.objective, search.limits, search.mix) for search in (*own, last)]
        notes = [*goal.warnings(space), *([] if goal in aims else other_goal(aims[-1], goal))]
        start = Region.parse(space, last.settings).start()
        records = self.records(target, goal.mix)
        region, searches = Region.parse(space, settings), tuple(self._searches_so_far())
        versions = (self.version.number, self.versions[-1].number)
        ranking = Ranking(region, goal, setup, records, start, tuple(notes), searches, self.folder, versions)
        return replace(ranking, accounts=self.version.accounts)

    def ranking_of(self, search: Search) -> Ranking:
        limits = search.limits or ["none"]
        return self.rank(
            search.objective, limits=limits, mix=search.mix, settings=search.settings, target=search.target
        )

    def unconfirmed(self, ranking: Ranking) -> Ranking | None:
        """Beside a board's ranking: the simulator's, for the scenarios that the board has not measured."""
        if ranking.setup.target != "board" or "sim" not in self.setups:
            return None
        records = self.records("sim", ranking.goal.mix)
        others = [record for record in records if self.space.scenario(record.candidate) not in ranking.by_scenario]
        simulated = replace(ranking, setup=self.setups["sim"], known=others, notes=())
        return simulated if simulated.records else None

    def _searches_so_far(self) -> list[Search]:
        """With those of the series that a renewal carried over."""
        carried: dict[str, int] = {s.setup.target: s.since for s in self.version.series.values()}
        versions = [version for version in self.versions if version.number <= self.version.number]
        return [s for v in versions for s in v.searches if v.number >= carried.get(s.target, v.number)]

    def _view(self, version: Version) -> None:
        self.version = version
        self._by_series: dict[tuple[str, int], Results] = {}
        self._filed = 0
        self._retired = {number for each in self.versions if each.number <= version.number for number in each.retired}
        self.refresh()

    def _file_new_runs(self) -> None:
        for run in self._log.runs[self._filed :]:
            setup = run.measurement.setup
            results = self._results_of(series := Series(setup, run.version))
            if run.version == self.version.number and not results.runs:
                # The line that stated the setup may be damaged, or be that of a worker who came second.
                stated = self.version.series.setdefault(slot_of(setup), series)
                if other_image(stated.setup, setup) or other_run(stated.setup, setup):
                    self.version.series[slot_of(setup)] = series
            results.add(run, retired=run.id in self._retired)
        self._filed = len(self._log.runs)

    def _slot(self, target: str) -> str:
        return self._admitted.get(target) or (slot_of(setup) if (setup := self.setups.get(target)) else target)

    def _results(self, target: str) -> Results:
        series = self.version.series.get(self._slot(target))
        return self._results_of(series) if series else Results()

    def _results_of(self, series: Series) -> Results:
        key = (slot_of(series.setup), series.since)
        return self._by_series.get(key) or self._by_series.setdefault(key, Results())

    def _used(self) -> dict[str, Series]:
        return {slot: series for slot, series in self.version.series.items() if self._results_of(series).runs}

    def _renew(self, kept: dict[str, Series]) -> None:
        admitted = {slot: self.version.series[slot] for slot in self._admitted.values()}
        inputs, self.version = self.version.inputs, Version(self.versions[-1].number + 1)
        self.versions.append(self.version)
        self.version.series = {slot: Series(old.setup, self.version.number) for slot, old in admitted.items()} | kept
        if kept:
            self.note_inputs(inputs)

    def _retire_timeouts(self, old: Space, new: Space) -> None:
        raised = {
            Status.HANG: new.run.timeout > old.run.timeout,
            Status.BUILD_ERROR: new.build.timeout > old.build.timeout,
        }
        self.retire(run for run in self.runs() if raised.get(run.measurement.status))

    def _write_header(self) -> None:
        version, tables = self.version, space_json(self.space, self.folder)
        self._log.set("format", FORMAT_VERSION)
        # Twice, since a journal without it cannot be read, and a damaged line must cost only itself.
        for _ in range(1 if self.prefix else 2):
            self._log.set(version.key("space"), tables)
        for slot, series in version.series.items():
            self._log.set(version.key("setup", slot), series_json(series))

    def _new_key(self, kind: str) -> str:
        """Such keys sort in the order in which they were made."""
        return self.version.key(kind, f"{len(self._log.attributes()):06}", uuid.uuid4().hex[:8])

    def _note(self, key: str, value: object) -> None:
        self._log.set(key, value)
        self.refresh_header()
