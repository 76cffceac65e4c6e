"""Run each operation on different secrets under the same public inputs, and compare the traces."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from dse.build.image import Image
from dse.notes import Note
from dse.pqc.schemes import ML_KEM, PARAMETER_SET, scheme_of
from dse.pqc.verify import ml_dsa, ml_kem
from dse.pqc.verify.candidates import build, candidates_by_set
from dse.pqc.verify.tracer import Leak, Tracer
from dse.space.candidate import Candidate
from dse.targets.image_target import ImageTarget
from dse.targets.target import Target


@dataclass(frozen=True)
class Finding:
    parameter_set: int
    operation: str
    secrets: int
    """How many were compared; it stops at the first that leaks."""
    events: int
    """Blocks, memory accesses and division operands in one trace."""
    leak: Leak | None
    public: str
    """What depends on the secrets and may show all the same, and so was held equal."""


def verify_constant_time(
    target: ImageTarget,
    settings: Iterable[str] = (),
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Finding]:
    """Check the candidate that `settings` names, on each parameter set that they allow."""
    candidates = candidates_by_set(target, settings)
    findings: list[Finding] = []
    for done, (parameter_set, candidate) in enumerate(candidates.items()):
        progress(done, len(candidates))
        findings += check_image(build(target, candidate), parameter_set)
    return findings


def leak_check(target: Target) -> Callable[[Candidate], list[Note]] | None:
    """For a search that tunes the compiler, since other flags can turn a mask into a branch."""
    space = target.space
    is_checkable = scheme_of(space) and not space.export.takes_keys
    if not (space.compiler.is_tuned and is_checkable and isinstance(target, ImageTarget)):
        return None

    def leaks(candidate: Candidate) -> list[Note]:
        findings = check_image(build(target, candidate), int(candidate.values[PARAMETER_SET]))
        return [Note("hazard.leak", each.operation, cause=str(each.leak)) for each in findings if each.leak]

    return leaks


def check_image(image: Image, parameter_set: int) -> Iterator[Finding]:
    tracer, scheme = Tracer(image), ml_kem if parameter_set in ML_KEM.sizes else ml_dsa
    for operation, traces in scheme.traces(tracer, parameter_set).items():
        first, secrets, leak = next(traces), 1, None
        for trace in traces:
            secrets += 1
            if leak := tracer.compare(first, trace):
                break
        yield Finding(parameter_set, operation, secrets, len(first), leak, scheme.PUBLIC)
