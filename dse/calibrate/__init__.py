"""How far the simulator is from a board: on small kernels, on candidates, and on the published reference."""
