"""Turns the pieces that a source module returns into an assembly file."""

import hashlib
import importlib
import pkgutil
from pathlib import Path

from tools.kernels import sources
from tools.kernels.allocator import allocate
from tools.kernels.block import Block, Graph
from tools.kernels.scheduler import schedule

Piece = str | Block

OUTPUT = Path(__file__).parents[2] / "firmware" / "mlkem" / "m7"

_TEMPLATE = """\
/* Generated from tools/kernels/sources/{name}.py, which is the text to read and edit, by
 * `python -m tools.kernels {name}`. Comments give the expected cycle and the source's names. */
#include "../config.h"

#if MLKEM_ASM

    .syntax unified
    .thumb

{body}

#endif
"""


def function(name: str, *body: Piece) -> list[Piece]:
    """A global function in a section of its own, with the type and size that veneers and ITCM need."""
    start = f"""
        .section .text.{name}, "ax", %progbits
        .global {name}
        .type {name}, %function
        .balign 8
        {name}:
    """
    return [start, *body, f".size {name}, . - {name}", ""]


def render_block(block: Block) -> str:
    graph = Graph(block)
    order = schedule(graph, block.window, block.beam)
    registers = allocate(graph, [at for at, _ in order])
    lines = [f"/* {len(order)} instructions in {order[-1][1] + 1} cycles */"]
    for at, cycle in order:
        instruction = graph.instructions[at]
        read, written = (
            {name: registers[value] for name, value in names[at].items()} for names in (graph.read, graph.written)
        )
        note = f"{cycle:3} {' '.join(written or read)}".rstrip()
        lines.append(f"{instruction.render(read, written):<40}/* {note} */")
    return "\n".join(lines)


def names() -> list[str]:
    """The source modules; one whose name starts with an underscore holds shared parts."""
    return sorted(m.name for m in pkgutil.iter_modules(sources.__path__) if not m.name.startswith("_"))


def path(name: str) -> Path:
    return OUTPUT / f"{name}.S"


def generate(name: str) -> str:
    pieces = _pieces(name)
    body = "\n".join(_indent(p if isinstance(p, str) else render_block(p)) for p in pieces)
    text = _TEMPLATE.format(name=name, body=body.rstrip())
    return text + _seal(pieces, text)


def is_current(name: str) -> bool:
    """Whether the file was generated from today's source and not edited since; this schedules nothing."""
    if not path(name).exists():
        return False
    *lines, seal = path(name).read_text(encoding="utf-8").splitlines(keepends=True) or [""]
    return seal == _seal(_pieces(name), "".join(lines))


def _pieces(name: str) -> list[Piece]:
    return list(importlib.import_module(f"{sources.__name__}.{name}").source())


def _seal(pieces: list[Piece], text: str) -> str:
    digest = hashlib.sha256((repr(pieces) + text).encode()).hexdigest()
    return f"/* Digest of the source and of the text above: {digest[:16]} */\n"


def _indent(text: str) -> str:
    """Labels and preprocessor lines go to the margin, all else four spaces in."""
    lines = [line.strip() for line in text.strip().split("\n")]
    return "\n".join(line if line[:1] in "#" or line.endswith(":") else f"    {line}" for line in lines)
