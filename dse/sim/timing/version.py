"""Names for the timing model, which change whenever code that can change a count of cycles does."""

import ast
import hashlib
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import astuple
from functools import cache
from pathlib import Path

from dse.paths import cache_dir
from dse.sim.timing.constants import DEFAULT_CONSTANTS, Constants
from dse.space.chip import SHIPPED

NATIVE = Path(__file__).parent / "native"
_SIMULATOR = Path(__file__).parents[1]


def model_version(constants: Constants = DEFAULT_CONSTANTS) -> str:
    """Covers the rules, the shipped chips and the simulator's Python, whose peripherals decide what runs, and when."""
    return "m7-" + _digest(rules_version(constants), _python_digest(), _chips_digest())[:8]


def rules_version(constants: Constants = DEFAULT_CONSTANTS) -> str:
    """Covers the core and its memories alone, which is all that the published figures check."""
    return _digest(native_digest(), str(astuple(constants)))[:8]


@cache
def native_digest() -> str:
    """Ignores comments and white space, which cannot change a result."""
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(NATIVE.glob("*.[ch]")))
    return _digest(re.sub(r"/\*.*?\*/|\s", "", text, flags=re.DOTALL))


@cache
def _python_digest() -> str:
    """Parsing takes longer than many a command, so the result is cached."""
    texts = [path.read_text(encoding="utf-8") for path in sorted(_SIMULATOR.rglob("*.py"), key=Path.as_posix)]
    kept = cache_dir() / "timing" / f"{_digest(*texts)[:16]}.version"
    with suppress(OSError):
        if re.fullmatch(rb"[0-9a-f]{64}", known := kept.read_bytes()):
            return known.decode()
    found = _digest(*(word for text in texts for word in _meaning(ast.parse(text))))
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(found.encode())
    return found


@cache
def _chips_digest() -> str:
    return _digest(*(ascii(tomllib.loads(path.read_text(encoding="utf-8"))) for path in SHIPPED.values()))


def _meaning(node: object) -> Iterator[str]:
    """A syntax tree without its docstrings. Empty fields are left out, since each Python adds some."""
    match node:
        case ast.Expr(ast.Constant(str())) | ast.Constant(""):
            pass
        case ast.AST():
            yield type(node).__name__
            for name, value in ast.iter_fields(node):
                if words := [] if value is None else list(_meaning(value)):
                    yield from (name, *words, ")")
        case list():
            for item in node:
                yield from _meaning(item)
        case _:
            yield ascii(node)


def _digest(*words: str) -> str:
    return hashlib.sha256("\0".join(words).encode()).hexdigest()
