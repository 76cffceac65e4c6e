"""The result of one check."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["ok", "note", "fail"]


@dataclass(frozen=True)
class Finding:
    check: str
    verdict: Verdict
    detail: str
    remedy: str = ""

    def __str__(self) -> str:
        line = f"{self.verdict.upper() if self.verdict == 'fail' else self.verdict:<5} {self.check:<14} {self.detail}"
        return "\n".join([line, *(f"{'':<21}{step}" for step in self.remedy.splitlines())])
