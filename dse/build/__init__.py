"""From a candidate to a checked ELF: toolchains, cache, ITCM script, sizes."""
