"""`run.compare`: variables whose bytes must equal the baseline's when the run ends."""

import hashlib
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence

from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image, Symbol
from dse.build.lookup import require_variables
from dse.errors import DseError
from dse.space.candidate import Candidate
from dse.space.compared import Compared
from dse.space.space import Space
from dse.targets.calls import Counts
from dse.targets.measurement import Measurement

Contents = Mapping[str, str]
"""Of each variable, in a few words that differ whenever its bytes do."""
Measure = Callable[[Sequence[tuple[Candidate, Contents]]], Iterator[Measurement]]
"""Measures candidates, each against the contents that it must end with, if any."""

_SHOWN_BYTES = 16
_ZEROS = "only zeros"

log = logging.getLogger(__name__)


def located(entries: Sequence[str], image: Image, *, strict: bool = True) -> dict[str, list[range]]:
    """The addresses that each entry for a variable stands for. If `strict`, one that must be there and is not
    raises `CandidateFailure`. An optional one must be there only if nothing else is left to compare.
    """
    found, missing = {}, []
    for text, entry in ((text, Compared.parse(text)) for text in entries):
        try:
            if not entry.is_result:
                found[text] = [_part(each, entry) for each in require_variables(image, entry.name)]
        except CandidateFailure as failure:
            missing.append(failure)
            if strict and (not entry.is_optional or len(missing) == len(entries)):
                raise CandidateFailure(failure.status, f"run.compare: {failure.detail}") from None
    return found


def _part(variable: Symbol, entry: Compared) -> range:
    if (entry.part.stop or 0) > variable.size:
        detail = f"{entry.name} has {variable.size:,} bytes, too few for a part up to {entry.part.stop:,}"
        raise CandidateFailure(Status.BAD_OUTPUT, detail)
    return range(variable.address, variable.address + variable.size)[entry.part]


def read_contents(entries: Sequence[str], image: Image, read_memory: Callable[[int, int], bytes]) -> Contents:
    """Raises `CandidateFailure` if a variable is not in the image."""
    return {
        text: _text(b"".join(read_memory(part.start, len(part)) for part in parts))
        for text, parts in located(entries, image).items()
    }


def check_contents(found: Contents, expected: Contents) -> None:
    for name in expected:
        if found.get(name, expected[name]) != expected[name]:
            detail = f"{name} differs from the baseline's (run.compare): it holds {found[name]}, not {expected[name]}"
            raise CandidateFailure(Status.WRONG_ANSWER, detail)


def _text(data: bytes) -> str:
    if not any(data):
        return f"{len(data):,} bytes, {_ZEROS}"
    if len(data) <= _SHOWN_BYTES:
        return data.hex(" ")
    return f"{len(data):,} bytes with SHA-256 {hashlib.sha256(data).hexdigest()[:16]}"


class Baselines:
    """Measures each baseline that is needed before the candidates that are compared with it."""

    def __init__(self, space: Space, *, counts_calls: bool = False) -> None:
        """`counts_calls` says that the baseline decides how long the others run, whether or not they are compared."""
        self._space, self._counts_calls = space, counts_calls
        self._known: dict[Candidate, Measurement] = {}

    def measure(self, candidates: Sequence[Candidate], measure: Measure) -> Iterator[Measurement]:
        if not self._space.run.compare and not self._counts_calls:
            return measure([(candidate, {}) for candidate in candidates])
        return self._compared(candidates, measure)

    def counts_for(self, candidate: Candidate) -> Counts:
        baseline = self._known.get(self._space.baseline_of(candidate))
        return baseline.samples if baseline else {}

    def _compared(self, candidates: Sequence[Candidate], measure: Measure) -> Iterator[Measurement]:
        baseline_of, left = self._space.baseline_of, list(candidates)
        needed = dict.fromkeys(map(baseline_of, candidates))
        for baseline in measure([(each, {}) for each in needed if not (each in self._known and self._known[each].ok)]):
            self._known[baseline.candidate] = baseline
            zeros = [name for name, text in baseline.compared.items() if text.endswith(_ZEROS)]
            if zeros and len(zeros) == len(self._space.run.compare):
                log.warning(
                    "run.compare: the baseline leaves only zeros in %s, so it may check nothing", ", ".join(zeros)
                )
            if baseline.candidate in left:
                left.remove(baseline.candidate)
                yield baseline
        pairs, is_needed = [(each, self._known[baseline_of(each)]) for each in left], bool(self._space.run.compare)
        yield from measure([(each, known.compared) for each, known in pairs if known.ok or not is_needed])
        for _, known in pairs if is_needed else ():
            if not known.ok:
                raise DseError(f"run.compare needs a baseline that runs, and it failed: {known.status}: {known.detail}")
