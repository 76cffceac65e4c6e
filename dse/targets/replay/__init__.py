"""A target that answers from a table of earlier measurements."""
