"""What was measured, and its fronts."""
