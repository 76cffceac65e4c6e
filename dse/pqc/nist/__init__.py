"""Implementations of NIST's interface that a user brings: reading their folders, their space, and their table."""
