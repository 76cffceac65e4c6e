"""Commands for a reader to paste into a shell."""

import itertools
import os
import re
import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path

from dse.report.evidence import own_searches
from dse.report.words import settings_of, usual_mix
from dse.space.goal import Goal
from dse.space.power import inline_text
from dse.study.front import Ranking
from dse.study.header import slot_of
from dse.study.record import Record
from dse.targets.measurement import Setup


def command_text(words: Iterable[str]) -> str:
    return " ".join(map(_for_windows if os.name == "nt" else shlex.quote, words))


def path_word(path: Path) -> str:
    """A path that no command takes for an option."""
    return f".{os.sep}{path}" if str(path).startswith("-") else str(path)


def measure_command(ranking: Ranking, record: Record) -> str:
    """Builds the same image again, and runs it under the same conditions, with no need of the study.

    Only the study has a candidate's flags for single files.
    """
    if record.candidate.files:
        return remeasure_command(ranking, record.id)
    space, setup = ranking.space, ranking.setup
    settings = [*(f"{name}={value}" for name, value in space.scenario(record.candidate)), *settings_of(space, record)]
    words = ["dse", "measure", space.source, *_repeated("--set", settings), *_mix(ranking, usual_mix(space))]
    return command_text([*words, *itertools.chain(*_conditions(setup).items())])


def remeasure_command(ranking: Ranking, number: int | str) -> str:
    words = ["dse", "measure", "--study", _folder(ranking), "--id", str(number)]
    return command_text([*words, *_mix(ranking, _searched(ranking).mix)])


def export_command(ranking: Ranking, number: int | str) -> str:
    words = ["dse", "export", _folder(ranking), "--id", str(number), "--out", f"export-{number}"]
    words += ["--key", "KEY_FILE"] if ranking.space.export.takes_keys else []
    return command_text([*words, *_mix(ranking, _searched(ranking).mix)])


def compare_command(ranking: Ranking, one: int | str, other: int | str) -> str:
    words = ["dse", "compare", _folder(ranking), str(one), str(other)]
    return command_text([*words, *_mix(ranking, _searched(ranking).mix)])


def front_command(ranking: Ranking) -> str:
    """Prints this ranking. It leaves out what `dse front` would take from the last search anyway."""
    goal, searched, target = ranking.goal, _searched(ranking), slot_of(ranking.setup)
    words = ["dse", "front", _folder(ranking), *_version(ranking)]
    if any(search.target != target or search.rehearsal for search in ranking.searches[-1:]):
        words += ["--target", target]
    if goal.objectives != searched.objectives:
        words += ["--objective", ",".join(goal.objectives)]
    if goal.limits != searched.limits:
        words += _repeated("--limit", [*map(str, goal.limits)] or ["none"])
    return command_text([*words, *_mix(ranking, searched.mix), *_repeated("--set", ranking.region.settings)])


def open_front_command(ranking: Ranking) -> str:
    """Prints this ranking, whatever is searched later, once `--objective` and any more limits are added."""
    words = ["dse", "front", _folder(ranking), *_version(ranking), "--target", slot_of(ranking.setup)]
    words += [*_mix(ranking, {}), *_repeated("--set", ranking.region.settings)]
    return command_text([*words, *_repeated("--limit", map(str, ranking.goal.limits))])


def search_command(ranking: Ranking) -> str:
    """Goes on in the same study, after this ranking's fronts."""
    return f"{open_search_command(ranking)} {command_text(['--objective', ','.join(ranking.goal.objectives)])}"


def open_search_command(ranking: Ranking) -> str:
    """The same, once `--objective` and any more limits are added."""
    space, setup = ranking.space, ranking.setup
    words = ["dse", "search", space.source, "--study", _folder(ranking), *_mix(ranking, usual_mix(space))]
    words += [*_repeated("--set", ranking.region.settings), *_repeated("--limit", map(str, ranking.goal.limits))]
    words += ["--renew"] if ranking.changed_since else []
    if setup.target == "replay":
        return command_text([*words, "--target", replay_target(ranking)])
    # What no command of the study had to say is a default.
    commands = [search.command for search in own_searches(ranking)]
    conditions = _conditions(setup)
    for option in ("--toolchain", "--iterations"):
        if commands and all(command.startswith("dse search") and option not in command for command in commands):
            conditions.pop(option, None)
    return command_text([*words, *itertools.chain(*conditions.items())])


def replay_target(ranking: Ranking) -> str:
    """The `--target` that a replayed study was filled from. Only its commands keep the table's path."""
    typed = [word.removeprefix("--target=") for search in ranking.searches for word in shlex.split(search.command)]
    table = re.fullmatch(r"(.+?) \(.*; table \w+\)", ranking.setup.model)
    names = [word.partition(":")[2] for word in typed if word.lower().startswith("replay:")]
    name = names[-1] if names else table and table[1]
    if not name:
        return "replay"
    # It was typed in some other folder: most likely the space file's, or the one that holds the study.
    places = (Path(), ranking.space.folder, *(ranking.folder or Path()).parents)
    return f"replay:{next((place / name for place in places if (place / name).is_file()), name)}"


def _conditions(setup: Setup) -> dict[str, str]:
    """The options that build and run as the setup did."""
    options = {
        "--toolchain": setup.toolchain_name,
        "--iterations": str(setup.iterations or ""),
        "--target": setup.target if setup.target in ("board", "build") else "",
        "--probe": "virtual" if setup.source != setup.target else "",
    }
    return {option: value for option, value in options.items() if value}


def _folder(ranking: Ranking) -> str:
    return path_word(ranking.folder or Path())


def _version(ranking: Ranking) -> list[str]:
    return ["--version", str(ranking.versions[0])] if ranking.is_superseded else []


def _mix(ranking: Ranking, default: Mapping[str, float]) -> list[str]:
    """With `--power`, which also only weighs what was measured."""
    given = ranking.space.power_given
    power = ["--power", inline_text(given)] if given else []
    return power if ranking.goal.mix == default else ["--mix", ranking.goal.mix_text, *power]


def _searched(ranking: Ranking) -> Goal:
    """The goal that commands on this study take when given none."""
    for search in own_searches(ranking)[-1:]:
        return Goal.parse(ranking.space, search.objective, search.limits, search.mix)
    return Goal.parse(ranking.space)


def _repeated(option: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (option, value)]


def _for_windows(word: str) -> str:
    # subprocess.list2cmdline leaves < and , bare, which cmd and PowerShell would act on.
    return word if re.fullmatch(r"[\w\-=+.:/\\]+", word) else '"' + word.replace('"', '""') + '"'
