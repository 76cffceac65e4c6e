/* Code is fetched through AXIM: the L1 I-cache serves it, and the ART does not. */
board_fetch_base = 0x08000000;
