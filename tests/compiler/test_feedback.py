import re
import struct

import pytest

from dse.build.failure import CandidateFailure
from dse.compiler.options import FEEDBACK
from dse.compiler.training import train
from dse.space.candidate import FileFlags
from tests.build.own import needs_make

pytestmark = needs_make


def trained(project, name="step.c"):
    builder = project.builder()
    return train(builder, builder.space.candidate(), {name: "-O2"}, {"step": 1}, {})


def passes(profile):
    """The whole counts of a profile's first function."""
    at = profile.index(struct.pack("<I", 0x01A1_0000))
    (size,) = struct.unpack_from("<I", profile, at + 4)
    return {count >> 20 for count in struct.unpack_from(f"<{size // 8}Q", profile, at + 8)}


def marking_calls(project):
    """In fold.c, a branch is taken once for each call that came before."""
    source = "unsigned fold(unsigned value) { static unsigned calls; extern volatile unsigned alarm;"
    (project.folder / "fold.c").write_text(f"{source} for (unsigned n = calls++; n; n--) alarm = 0; return value; }}")
    (project.folder / "step.c").write_text("unsigned fold(unsigned); unsigned step(void) { return fold(1) + 1; }")


def test_counts_come_from_the_calls_after_those_that_are_measured(project):
    marking_calls(project)
    found = trained(project, "fold.c")
    assert found.shared_calls == 0
    assert max(passes(found.profiles["fold.c"])) == 4 + 5 + 6 + 7


def test_a_firmware_that_ends_is_trained_on_half_of_its_calls_and_says_so(project):
    marking_calls(project)
    project.edit("Makefile", "1000", "8")
    project.edit("space.toml", "samples = 4", "")
    found = trained(project, "fold.c")
    assert found.shared_calls == 4
    assert max(passes(found.profiles["fold.c"])) == 0 + 1 + 2 + 3


def test_a_single_call_gives_no_feedback(project):
    project.edit("Makefile", "1000", "1")
    project.edit("space.toml", "samples = 4", "")
    with pytest.raises(CandidateFailure, match="too few calls"):
        trained(project)


def test_firmware_that_prints_its_own_cycles_is_trained_on_later_lines(project):
    marking_calls(project)
    write = 'register int r0 __asm__("r0") = 4; register const char *r1 __asm__("r1") = "step: 99\\n";'
    project.edit("main.c", "if (alarm)", f'{write} __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1));\nif (alarm)')
    project.edit("space.toml", '{ function = "step" }', r"'step: (\d+)'")
    project.edit("space.toml", "[run]", '[run]\nchannel = "semihosting"')
    assert max(passes(trained(project, "fold.c").profiles["fold.c"])) == 4 + 5 + 6 + 7


@pytest.mark.parametrize("flags", FEEDBACK)
def test_the_compiler_reads_the_counts_and_takes_no_unreached_code_for_cold(project, flags):
    project.edit("step.c", "uint32_t step(", "uint32_t rare(uint32_t n) { return n / 10; }\nuint32_t step(")
    builder, profile = project.builder(), trained(project).profiles["step.c"]
    strict = ("-O2", *flags, "-Werror=missing-profile", "-Werror=coverage-mismatch")
    image = builder.build(builder.space.candidate().with_files([FileFlags("step.c", strict, profile)]))

    def code(image, name):
        return b"".join(image.initial_bytes(f.address, f.size) for f in image.functions_named(name))

    # Only code that is made for size divides by a constant with UDIV.
    divides = re.compile(rb"[\xb0-\xbf]\xfb[\xf0-\xff][\xf0-\xff]")
    small = project.build(builder, step="-Os")
    assert all(divides.search(code(small, name)) and not divides.search(code(image, name)) for name in ("step", "rare"))
    assert code(image, "weigh") != code(project.build(builder), "weigh")
