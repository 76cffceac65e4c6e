"""Generates the Cortex-M7 assembly in firmware/mlkem/m7; see docs/kernels.md."""
