"""What is particular to cryptography. The engine imports none of it."""
