"""What is needed to ship one candidate."""
