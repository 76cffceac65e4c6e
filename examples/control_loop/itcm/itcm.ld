/* What runs from ITCM today: the handler that must never wait for flash, and a guess at what else matters. */
*(.text.overcurrent_handler)
*(.text.low_pass)
*(.text.notch)
