"""Flags for each source file, and profile feedback from a simulated run."""
