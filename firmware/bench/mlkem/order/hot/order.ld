/* The library in one piece, hottest kernels first. Code that lies within 16 KiB cannot evict itself from the 2-way
 * I-cache. */
*(.text.mlkem_keccak_*)
*(.text.mlkem_ntt_*)
*(.text.mlkem_matacc_*)
*(.text.mlkem_dot_*)
*(.text.mlkem_sponge_* .text.mlkem_shake*)
*(.text.mlkem_noise_*)
*(.text.memcpy .text.memset)
*(.text.mlkem_*)
