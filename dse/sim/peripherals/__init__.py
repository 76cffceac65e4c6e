"""One file for each peripheral. Offsets and bits are those of ST's CMSIS header for the STM32F767."""
