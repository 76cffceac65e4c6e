"""How often each sector of a board has been erased. The count outlives studies and caches."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter, ValidationError

from dse.errors import DseError
from dse.paths import state_dir

_COUNTS = TypeAdapter(dict[str, int])


def wear_folder() -> Path:
    return state_dir() / "erases"


class Wear:
    def __init__(self, board: str) -> None:
        self.path = wear_folder() / f"{re.sub(r'[^0-9A-Za-z_-]', '_', board)}.json"

    def counts(self) -> Counter[str]:
        """By the sector's address."""
        try:
            return Counter(_COUNTS.validate_json(self.path.read_bytes()))
        except FileNotFoundError:
            return Counter()
        except ValidationError:
            raise DseError(f"{self.path} is damaged; mend it, or delete it to count this board's erases anew") from None

    @property
    def worst(self) -> int:
        return max(self.counts().values(), default=0)

    def add(self, sectors: Iterable[int]) -> None:
        """Call this before erasing: a process that is killed then counts one too many, and never one too few."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.with_suffix(".lock")):
            counts = self.counts() + Counter(f"{address:#010x}" for address in sectors)
            draft = self.path.with_suffix(".new")
            with draft.open("w", encoding="utf-8") as stream:
                json.dump(counts, stream, indent=1, sort_keys=True)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(self.path)
