"""What a candidate would break."""

from typing import Any

from dse.build.remarks import listed
from dse.notes import Note


def leaves(subject: str, *, memory: str, cause: dict[str, Any]) -> str:
    return f"{listed([subject])} leaves {memory}, but {Note.from_json(cause)}"


def placed(subject: str, *, memory: str, cause: dict[str, Any]) -> str:
    return f"{listed([subject])} is put in {memory}, but {Note.from_json(cause)}"


def on_claim(subject: str, *, memory: str, cause: dict[str, Any]) -> str:
    return f"what is put in {memory} takes room that is not free: {Note.from_json(cause)}"


def reaches_flash(subject: str, *, targets: list[str]) -> str:
    named = listed([name or "a constant" for name in targets])
    return f"{listed([subject])} must run without flash, but now calls or reads {named} there"


def inlined_writer(subject: str) -> str:
    return f"code that writes a flash controller has been inlined into {listed([subject])}, which runs from flash"


def endless_wait(subject: str) -> str:
    loop = f"{listed([subject])} now has a loop that never ends, as a wait does on a variable that lacks volatile"
    return f'{loop}; that name in "allow" frees it'


def deeper_task(subject: str, *, bytes: int, was: int) -> str:
    need = f"the task {listed([subject])} needs {bytes:,} bytes of stack, where it needed {was:,}"
    return f'{need}; if its stack has them, put that name in "allow"'


def folded(subject: str) -> str:
    built_in = f"the code no longer reads {listed([subject])}, so it would miss a value that is programmed later"
    return f'{built_in}; make it volatile, or put its name in "allow"'


def moved(subject: str, *, address: int) -> str:
    return f'{listed([subject])} is no longer at {address:#010x}, where a bootloader may expect it; "allow" frees it'


def overgrown(subject: str, *, address: int) -> str:
    used = f"the flash at {address:#010x}, which {listed([subject])} uses"
    return f'the image grows into {used}; that name in "allow" frees it'


def short_length(subject: str, *, missing: int) -> str:
    return f"{subject} in the linker script is {missing:,} bytes short of the image; add the new sections to it"


def not_in_product(subject: str, *, section: str) -> str:
    return f"the build's {subject} lacks the section {section}; add that to the objcopy command that makes it"


def no_baseline(subject: str, *, cause: str) -> str:
    return f"the baseline does not build, so there is nothing to audit it against: {cause}"


def leak(operation: str, *, cause: str) -> str:
    return f"{operation} does not run in constant time: {cause}"
