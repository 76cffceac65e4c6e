"""Write the manual's page of commands from the program's own help: python -m tools.command_reference"""

import inspect
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from typer.main import get_group

from dse.cli.app import app

PAGE = Path(__file__).parents[1] / "docs" / "reference" / "commands.md"
_SHARED_FROM = 3
"""An option that so many commands have alike is described once."""
_OPENING = """\
<!-- Written by `python -m tools.command_reference`. To change it, edit the help in dse/cli/. -->
# Commands

`dse COMMAND --help` prints the same. The exit status is 0 when done, 1 if the work or a check failed, and 2 if the
input was wrong. Progress and notes go to stderr. `--set` and `--limit` may be repeated.
"""


class Parameter(NamedTuple):
    name: str
    usage: str
    meaning: str


def _described(parameter: Any) -> Parameter:
    meaning, default = parameter.help, parameter.default
    is_flag = getattr(parameter, "is_flag", False)
    if default not in (None, "default") and not is_flag:
        meaning += f" Default: {default}."
    if parameter.param_type_name == "argument":
        name = parameter.metavar or parameter.name.upper()
        return Parameter(name, name, meaning)
    name = "/".join([*parameter.opts, *parameter.secondary_opts])
    usage = f"{name} {parameter.metavar}" if parameter.metavar else name if is_flag else f"{name} VALUE"
    return Parameter(name, usage, meaning + " Required." * parameter.required)


def _table(parameters: list[Parameter]) -> str:
    rows = [(f"`{each.usage}`", each.meaning) for each in parameters]
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
    return "\n".join(["| Argument | Meaning |", "|---|---|", *lines]) + "\n"


def page_text() -> str:
    commands = get_group(app).commands
    taken = {
        name: [_described(each) for each in command.params if not getattr(each, "hidden", False)]
        for name, command in commands.items()
    }
    uses = Counter(each for parameters in taken.values() for each in parameters if each.name.startswith("--"))
    shared: dict[str, Parameter] = {}
    for each, count in uses.most_common():
        if count >= _SHARED_FROM:
            shared.setdefault(each.name, each)

    parts = [_OPENING, "## Shared options\n", _table(sorted(shared.values()))]
    for name, parameters in taken.items():
        parts += [f"## `dse {name}`\n", inspect.cleandoc(commands[name].help or "") + "\n"]
        parts.append(_table([each for each in parameters if each not in shared.values()]))
        if names := [f"`{each.name}`" for each in parameters if each in shared.values()]:
            parts.append(f"Shared: {', '.join(names)}.\n")
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page_text(), encoding="utf-8", newline="\n")
