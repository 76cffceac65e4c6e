"""What the simulator predicted, beside what a board then measured."""

from collections.abc import Iterator
from statistics import fmean

from dse.report.text import aligned
from dse.report.words import axis_title, figure_text
from dse.study.front import Ranking


def predicted_lines(measured: Ranking, simulated: Ranking) -> Iterator[str]:
    """A row for each candidate that both have, by the board's ids."""
    space, name = measured.space, measured.leading
    predictions = {record.candidate: record.metrics.get(name) for record in simulated.records if record.ok}
    rows, errors = [["id", "predicted", "measured", "error"]], []
    for record in measured.records:
        if not (predicted := predictions.get(record.candidate)):
            continue
        row = [str(record.id), figure_text(space.metric(name), predicted)]
        if record.ok and (value := record.metrics.get(name)):
            errors.append(100 * (predicted / value - 1))
            rows.append([*row, figure_text(space.metric(name), value), f"{round(errors[-1], 2) + 0:+.2f} %"])
        else:
            rows.append([*row, str(record.status), ""])
    if len(rows) > 1:
        yield from ("", f"{axis_title(space, name)}: simulated, against {measured.setup.label}", *aligned(rows))
    if sizes := [abs(error) for error in errors]:
        yield f"The simulator is off by {fmean(sizes):.2f} % on average, and {max(sizes):.2f} % at most."
