"""Run vectors through a candidate's image, on any target that has a console."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from dse.build.failure import CandidateFailure
from dse.errors import DseError, InputError
from dse.pqc.schemes import title_of
from dse.pqc.verify.acvp import Fields, Vector, read_vectors
from dse.pqc.verify.candidates import build, candidates_by_set
from dse.space.candidate import Candidate
from dse.targets.console import Garbled, Link
from dse.targets.framed import Session
from dse.targets.image_target import ImageTarget
from dse.targets.run import runtime_settings


@dataclass(frozen=True)
class Outcome:
    vector: Vector
    problem: str | None
    """What differed or went wrong; None if the vector passed."""
    skipped: str | None = None
    """Why the firmware could not take it."""


@dataclass(frozen=True)
class VectorReport:
    outcomes: Sequence[Outcome]
    skipped: Mapping[str, int]
    """How many tests were not run, by reason."""

    @property
    def failures(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.problem]


def verify_files(
    target: ImageTarget,
    paths: Iterable[Path],
    settings: Iterable[str] = (),
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> VectorReport:
    """Run every test of some ACVP files on the candidate that `settings` names, each on its own parameter set."""
    files = [read_vectors(path) for path in paths]
    candidates = candidates_by_set(target, settings)
    skipped = Counter(reason for file in files for reason in file.skipped)
    by_set: dict[int, list[Vector]] = {}
    for vector in (vector for file in files for vector in file.vectors):
        if vector.parameter_set in candidates:
            by_set.setdefault(vector.parameter_set, []).append(vector)
        else:
            skipped[f"the space or the settings rule out {title_of(vector.parameter_set)}"] += 1

    outcomes: list[Outcome] = []
    total, done = sum(map(len, by_set.values())), itertools.count(1)
    for parameter_set, vectors in sorted(by_set.items()):
        outcomes += run_vectors(target, candidates[parameter_set], vectors, lambda: progress(next(done), total))
    skipped.update(outcome.skipped for outcome in outcomes if outcome.skipped)
    if not (ran := [outcome for outcome in outcomes if not outcome.skipped]):
        raise InputError(f"no test can be run: {'; '.join(skipped)}")
    return VectorReport(ran, dict(skipped))


def run_vectors(
    target: ImageTarget, candidate: Candidate, vectors: Sequence[Vector], after_each: Callable[[], None] = lambda: None
) -> list[Outcome]:
    """The vectors must be of the candidate's parameter set."""
    image, settings = build(target, candidate), runtime_settings(target.space, candidate)
    outcomes: list[Outcome] = []

    def conclude(problem: str | None, skipped: str | None = None) -> None:
        outcomes.append(Outcome(vectors[len(outcomes)], problem, skipped))
        after_each()

    def run_the_rest(link: Link) -> None:
        session = Session(link, image)
        for vector in vectors[len(outcomes) :]:
            for fields in vector.loads:
                session.request("load", **_written(fields), **settings)
            payloads = session.request(vector.command, **_written(vector.inputs), **settings)
            word, _, reason = "".join(payloads[:1]).partition(" ")
            if word == "skipped":
                conclude(None, reason)
            else:
                conclude(_difference(vector, payloads))

    while len(outcomes) < len(vectors):
        try:
            target.converse(image, run_the_rest)
        except Garbled as failure:
            raise DseError(f"{vectors[len(outcomes)].name} got no verdict: {failure.detail}") from None
        except CandidateFailure as failure:
            # The chip may be stuck, so the next vector starts from reset.
            conclude(str(failure))
    return outcomes


def _written(fields: Fields) -> dict[str, str | int]:
    return {key: value.hex() if isinstance(value, bytes) else value for key, value in fields.items()}


def _difference(vector: Vector, payloads: Sequence[str]) -> str | None:
    fields = dict(word.partition("=")[::2] for payload in payloads for word in payload.split())
    for key, wanted in vector.expected.items():
        got = bytes.fromhex(fields.get(key, ""))
        if got == wanted:
            continue
        if len(got) != len(wanted):
            return f"{key} has {len(got):,} bytes, not {len(wanted):,}"
        if key == "valid":
            what = "signature" if vector.command == "verify" else "key"
            return f"an invalid {what} was accepted" if got[0] else f"a valid {what} was rejected"
        at = next(index for index in range(len(got)) if got[index] != wanted[index])
        return f"{key} differs from byte {at}: got {got[at : at + 8].hex()}, expected {wanted[at : at + 8].hex()}"
    return None
