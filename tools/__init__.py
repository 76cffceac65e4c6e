"""Tools for developing this project; none is needed to use it."""
