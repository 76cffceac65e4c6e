"""Where an image spends its cycles, and which of its functions belong in ITCM."""
