"""Bringing a user's own firmware to dse: a first space file, and the check that keeps an export true."""
