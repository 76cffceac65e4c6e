"""Measuring on a board, with pyOCD and pyserial."""
