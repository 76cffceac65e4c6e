"""From the folders that a user names to the values of `impl` and `parameter_set`."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from dse.errors import InputError
from dse.pqc.nist.folder import Folder
from dse.pqc.nist.interface import Implementation, find_interface
from dse.pqc.nist.probe import Probe
from dse.pqc.nist.space_text import Entry
from dse.pqc.schemes import Kind, title_of


def entries_of(folders: Sequence[Folder], kind: Kind, compiler: Sequence[str]) -> list[Entry]:
    """In the folders' order. One whose macro chooses the parameter set takes each set that the others have."""

    def probed(folder: Folder, more: Mapping[str, str]) -> Implementation:
        defines = {**folder.defines, **more}
        with TemporaryDirectory() as scratch:
            return find_interface(Probe(folder, compiler, defines, Path(scratch)), kind, defines)

    macros = [macro if (macro := folder.set_macro) not in folder.defines else None for folder in folders]
    fixed = {index: probed(folder, {}) for index, folder in enumerate(folders) if not macros[index]}
    sets = list(dict.fromkeys(filter(None, (each.parameter_set for each in fixed.values()))))
    found: list[Implementation] = []
    for index, (folder, macro) in enumerate(zip(folders, macros, strict=True)):
        choices = [{macro: str(number)} for number in sets] if macro else []
        found += [fixed[index]] if index in fixed else [probed(folder, choice) for choice in choices or [{}]]
    _require_one_scheme(found)
    entries = [Entry(_name(each, found), each) for each in found]
    for entry in entries:
        alike = (other for other in entries if other.implementation.sizes == entry.implementation.sizes)
        if all(other.name != entries[0].name for other in alike):
            raise InputError(
                f"{entries[0].name} is the reference for answers, and has no {_title(entry.implementation)}; "
                "name first an implementation that is given in every parameter set"
            )
    return entries


def _require_one_scheme(found: Sequence[Implementation]) -> None:
    first = found[0]
    for other in found:
        if other.sizes != first.sizes and not (first.parameter_set and other.parameter_set):
            raise InputError(
                f"{first.folder.given} has {_title(first)}, and {other.folder.given} has {_title(other)}; "
                "give each scheme a space of its own"
            )


def _title(implementation: Implementation) -> str:
    number = implementation.parameter_set
    return title_of(number) if number else str(implementation.sizes)


def _name(implementation: Implementation, found: Sequence[Implementation]) -> str:
    """The folder's name; and before it, if a rival has the same, the nearest name above that tells them apart."""

    def names_upwards(each: Implementation) -> tuple[str, ...]:
        return Path(os.path.abspath(each.folder.given)).parts[::-1]  # noqa: PTH100  # A link keeps its own name.

    own = names_upwards(implementation)
    others = (each for each in found if each is not implementation and each.sizes == implementation.sizes)
    rivals = [names for names in map(names_upwards, others) if names[0] == own[0]]
    if own in rivals:
        raise InputError(f"{implementation.folder.given} is given twice")
    telling = [name for level, name in enumerate(own) if all(names[level : level + 1] != (name,) for names in rivals)]
    name = "-".join([*(telling[:1] or own[:0:-1]), own[0]]) if rivals else own[0]
    return re.sub(r"[^\w.-]+", "_", name)
