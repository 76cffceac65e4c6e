"""Commands for a reader to paste into a shell."""

import os
import re
import shlex
from collections.abc import Iterable
from pathlib import Path

from dse.report.words import settings_of, usual_mix
from dse.study.front import Ranking
from dse.study.record import Record


def command_text(words: Iterable[str]) -> str:
    return " ".join(map(_for_windows if os.name == "nt" else shlex.quote, words))


def path_word(path: Path) -> str:
    """A path that no command takes for an option."""
    return f".{os.sep}{path}" if str(path).startswith("-") else str(path)


def measure_command(ranking: Ranking, record: Record) -> str:
    """Builds the same image again, and runs it under the same conditions."""
    space, setup = ranking.space, ranking.setup
    settings = [*(f"{name}={value}" for name, value in space.scenario(record.candidate)), *settings_of(space, record)]
    words = ["dse", "measure", space.source, *_repeated("--set", settings)]
    if ranking.goal.mix != usual_mix(space):
        words += ["--mix", ranking.goal.mix_text]
    words += ["--toolchain", setup.toolchain.partition(" ")[0]]
    if setup.iterations:
        words += ["--iterations", str(setup.iterations)]
    if setup.target == "board":
        words += ["--target", "board", *(["--probe", "virtual"] if setup.source == "sim" else [])]
    return command_text(words)


def export_command(ranking: Ranking, record: Record, folder: Path) -> str:
    words = ["dse", "export", path_word(folder), "--id", str(record.id), "--out", f"export-{record.id}"]
    return command_text([*words, "--mix", ranking.goal.mix_text])


def front_command(ranking: Ranking, folder: Path) -> str:
    """Prints this very ranking, whatever is searched later. More limits can be added to it."""
    goal = ranking.goal
    words = ["dse", "front", path_word(folder), "--target", ranking.setup.target]
    words += ["--objective", ",".join(goal.objectives), "--mix", goal.mix_text]
    words += _repeated("--set", ranking.region.settings)
    return command_text([*words, *_repeated("--limit", map(str, goal.limits))])


def _repeated(option: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (option, value)]


def _for_windows(word: str) -> str:
    # subprocess.list2cmdline leaves < and , bare, which cmd and PowerShell would act on.
    return word if re.fullmatch(r"[\w\-=+.:/\\]+", word) else '"' + word.replace('"', '""') + '"'
