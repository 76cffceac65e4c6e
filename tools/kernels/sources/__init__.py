"""One module per assembly file: `source()` in NAME.py gives firmware/mlkem/m7/NAME.S."""
