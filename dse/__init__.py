"""Design-space exploration for Cortex-M firmware."""
