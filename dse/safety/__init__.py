"""What may move in an image, and the audit of a candidate's image against the user's own. See docs/accuracy.md."""
