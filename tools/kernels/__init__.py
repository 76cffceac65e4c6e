"""Generates the Cortex-M7 assembly in firmware/mlkem/m7. Building the firmware needs none of this.

`source()` in sources/NAME.py returns the pieces of NAME.S. Strings pass through, and hold the labels, branches and
literal loads. A `Block` is straight-line code that is scheduled for dual issue and given registers. `function` adds
the section, type and size that placement needs:

    def source() -> list[Piece]:
        return function("add_pairs", "1:", Block(BODY, free="r3 r12"), "bne 1b", "bx lr")

In a block, offsets are `#NUMBER` or `#SYMBOL+NUMBER`, and IT blocks stay together. Write-back orders all accesses
through that pointer, so use it once, on the last. Encodings are 32 bits wide, since narrow ones can shift the pairing.

The output is deterministic, and ends in a digest by which a test sees that it or its source was edited alone. The
free choices in Keccak's `PLAN` came from simulated annealing on the scheduler's count, and change no result.

The rules in pipeline.py have the same sources as the simulator's, so their agreement is no evidence about silicon.
"""
