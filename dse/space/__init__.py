"""Reading a space file: knobs, restrictions, candidates and objectives."""
