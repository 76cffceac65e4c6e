"""Checks of an ML-KEM or ML-DSA candidate's real image: NIST's vectors, and constant time."""
