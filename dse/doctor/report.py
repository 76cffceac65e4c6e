"""The file of `dse doctor --report`, which is meant to be attached to a public bug report."""

import getpass
import platform
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from dse.doctor.finding import Finding

_PATH = re.compile(r"[^\s(\"']*[/\\][^\s,;:)\"']*")
_SERIAL_NUMBER = re.compile(r"\b[0-9a-f]{9,}\b", re.IGNORECASE)


def report_text(findings: Iterable[Finding], tables: Iterable[str], private: Sequence[str]) -> str:
    """Without remedies, which are for the user. `private` has the ids and folders that the run knew of."""
    lines = [*(str(replace(finding, remedy="")) for finding in findings), "", *tables]
    text = "\n".join(line.rstrip() for line in lines)
    # Known names go first, since a folder's may have spaces in it.
    for name in sorted(filter(None, [*private, *_own_names()]), key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "[removed]", text, flags=re.IGNORECASE)
    return _SERIAL_NUMBER.sub("[removed]", _PATH.sub("[removed]", text)).rstrip() + "\n"


def _own_names() -> list[str]:
    names = [platform.node(), str(Path.cwd())]
    with suppress(KeyError, OSError, RuntimeError):  # A container's user may have neither.
        names += [str(Path.home()), getpass.getuser()]
    return names
