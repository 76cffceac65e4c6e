"""The files of an exported folder."""

README = "README.md"
RECORD = "candidate.json"
CONFIG = "dse_config.h"
ELF = "benchmark/benchmark-not-for-shipping.elf"
HEX = "benchmark/benchmark-not-for-shipping.hex"
ARGUMENTS = "example.args"
EXAMPLE_ELF = "example.elf"
