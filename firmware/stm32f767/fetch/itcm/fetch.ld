/* Code is fetched through the ITCM bus: the ART and prefetch serve it, and the L1 I-cache does not. */
board_fetch_base = 0x00200000;
