"""What to measure next, and the Optuna loop."""
