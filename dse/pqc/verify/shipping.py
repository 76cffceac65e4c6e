"""What `dse export` checks of a cryptographic candidate, on the very image that was measured."""

from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image
from dse.notes import Note
from dse.pqc.schemes import PARAMETER_SET, scheme_of, title_of
from dse.pqc.verify.constant_time import check_image
from dse.pqc.verify.known import known_answers
from dse.space.candidate import Candidate
from dse.space.space import Space


def verify_for_shipping(space: Space, candidate: Candidate, image: Image) -> list[Note]:
    """What was proved, and what was not. Raises `CandidateFailure` for a wrong answer or a leak."""
    if not scheme_of(space):
        return [Note("export.unknown_scheme")] if "bench_digest" in space.run.compare else []
    number, notes = int(candidate.values[PARAMETER_SET]), []
    # With a fixed key there is no other to try, and each of the harness's runs begins with that key's known answers.
    if not space.export.takes_keys:
        answers = known_answers(space, image, number)
        for name in (name for name, is_right in answers.items() if not is_right):
            raise CandidateFailure(Status.WRONG_ANSWER, f"{name} does not give the known answer of {title_of(number)}")
        notes.append(Note("export.known_answers", title_of(number), operations=answers.keys()))
    findings = list(check_image(image, number))
    for finding in findings:
        if leak := finding.leak:
            raise CandidateFailure(Status.UNSAFE, f"in {finding.operation}, {leak}")
    operations = [finding.operation for finding in findings]
    return [
        *notes,
        Note("export.constant_time", operations=operations, secrets=findings[0].secrets, public=findings[0].public),
    ]
