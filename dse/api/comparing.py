"""Comparing two candidates of a study, or all its implementations."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from dse.api.arguments import checked
from dse.api.results import open_study
from dse.api.tables import Tables
from dse.api.targets import open_stored_target
from dse.errors import InputError

if TYPE_CHECKING:
    from dse.report.comparison import Comparison
    from dse.space.candidate import Candidate
    from dse.study.front import Ranking
    from dse.study.record import Record
    from dse.targets.target import Target


@checked
def compare(
    study: str | Path,
    first: int,
    second: int,
    *,
    mix: str | None = None,
    power: str | Path | None = None,
    measure: bool | None = None,
    space: str | Path | None = None,
    storage: str | None = None,
    workers: int | None = None,
    probe: str | None = None,
    port: str | None = None,
) -> Comparison:
    """What differs between two candidates, and what each difference buys. The study is only read.

    What the study lacks for that is measured, unless `measure` is false; on a real board, only if it is true.
    """
    from dse.report.comparison import Comparison, differences, steps_between
    from dse.study.lookup import find_record
    from dse.targets.target import TargetOptions

    opened = open_study(study, storage, power=power)
    ranking, one = find_record(opened, first, mix)
    _, other = find_record(opened, second, ranking.goal.mix_text)
    names = [difference.name for difference in differences(ranking.space, one, other)]
    comparison = Comparison(ranking.space, ranking.goal.mix, one, other, unmeasured=names)
    if not (one.ok and other.ok):
        return replace(comparison, obstacle="that takes two candidates that worked")
    if one.runs[0].setup != other.runs[0].setup:
        return replace(comparison, obstacle="the two were not measured under the same conditions")
    with ExitStack() as stack:
        options = TargetOptions("", workers=workers, probe=probe, port=port)
        source = _Source(
            ranking, (one, other), lambda: stack.enter_context(open_stored_target(ranking, space, options))
        )
        source.obstacle = _obstacle(ranking, measure)
        steps = steps_between(ranking.space, one, other, source.records_of)
    unmeasured = [name for name in names if all(step.name != name for step in steps)]
    return replace(comparison, steps=steps, unmeasured=unmeasured, obstacle=source.obstacle if unmeasured else "")


@checked
def compare_implementations(
    study: str | Path,
    *,
    measure: bool | None = None,
    space: str | Path | None = None,
    storage: str | None = None,
    workers: int | None = None,
    probe: str | None = None,
    port: str | None = None,
) -> Tables:
    """Each value of the knob `impl` by each operation, with mean, interval, stack and flash. `measure` is as above."""
    from dse.pqc.nist.table import flat_rows, rows_of, table_of
    from dse.pqc.paper.grid import heading
    from dse.pqc.schemes import IMPL
    from dse.targets.measurement import SOURCE_WORDS
    from dse.targets.target import TargetOptions

    ranking = open_study(study, storage).rank()
    if IMPL not in ranking.space.knobs:
        raise InputError(
            f'give the ids of two candidates; a table without ids needs a knob "{IMPL}", as init --kem writes'
        )
    if not ranking.good:
        raise InputError(f'no candidate of {study} worked; "dse front --all" says why')
    with ExitStack() as stack:
        options, witness = TargetOptions("", workers=workers, probe=probe, port=port), [*ranking.good.values()][:1]
        source = _Source(ranking, witness, lambda: stack.enter_context(open_stored_target(ranking, space, options)))
        source.obstacle = _obstacle(ranking, measure)
        rows = rows_of(ranking, source.records_of)
    table, setup = table_of(ranking, rows, source.obstacle if source.lacked else ""), ranking.setup
    return Tables(
        heading(ranking.space, setup), [table], flat_rows(ranking.space, rows), True, SOURCE_WORDS[setup.source]
    )


def _obstacle(ranking: Ranking, measure: bool | None) -> str:
    """Why what the study lacks is not to be measured."""
    if measure is False:
        return "--no-measure was given"
    if ranking.setup.target == "replay":
        return "a replayed study has only its own rows"
    return "--measure programs the board for them" if ranking.setup.source == "board" and not measure else ""


class _Source:
    """Good records from the study, or else from a target that is opened only when one is missing."""

    def __init__(self, ranking: Ranking, witnesses: Sequence[Record], open_target: Callable[[], Target]) -> None:
        self._ranking, self._witnesses, self._open_target = ranking, witnesses, open_target
        self._target: Target | None = None
        self._records = {record.candidate: record for record in ranking.known}
        self.obstacle = ""
        self.lacked = False
        """Whether the obstacle has kept a record from being measured."""

    def records_of(self, candidates: Sequence[Candidate]) -> dict[Candidate, Record]:
        from dse.study.record import record_of

        missing = [candidate for candidate in dict.fromkeys(candidates) if candidate not in self._records]
        if missing and (target := self._comparable_target()):
            target.expect(len(missing))
            for run in target.measure(missing):
                self._records[run.candidate] = record_of(target.space, self._ranking.goal.mix, -1, [run])
        self.lacked |= any(candidate not in self._records for candidate in missing)
        return {c: record for c in candidates if (record := self._records.get(c)) and record.ok}

    def _comparable_target(self) -> Target | None:
        if not self._target and not self.obstacle:
            try:
                self._target = self._open_target()
            except InputError as error:
                self.obstacle = str(error)
                return None
            if changed := self._changed(self._target):
                self.obstacle = f"{changed} changed since this study (dse search --renew goes on in it)"
        return None if self.obstacle else self._target

    def _changed(self, target: Target) -> str:
        """A new figure may stand beside the stored ones only if those candidates still build to the same bytes."""
        then, now = asdict(self._ranking.setup), asdict(target.setup)
        names = {"fingerprint": "sources", "model": "timing model"}
        if changed := [names.get(key, key) for key in now if then[key] != now[key]]:
            return f"the {' and '.join(changed)}"
        stored = [record.runs[0] for record in self._witnesses]
        rebuilt = list(target.preview([run.candidate for run in stored]))
        # Zeroed data can grow and leave the flash as it was.
        before, after = ([(run.image, run.figures.get("ram")) for run in runs] for runs in (stored, rebuilt))
        return "" if before == after else "something that the build reads"
