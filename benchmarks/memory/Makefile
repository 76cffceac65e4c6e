# make OUT=FOLDER builds the images of our own loops for benchmarks.simulator_accuracy.
FLAGS = -mcpu=cortex-m7 -mthumb -std=c11 -Os -Wall -Wextra -Werror -ffreestanding -nostdlib -T link.ld

all: $(OUT)/f746.elf $(OUT)/h743.elf

$(OUT)/%.elf: %.c %.toml rig.c rig.h loops.S link.ld
	arm-none-eabi-gcc $(FLAGS) $< rig.c loops.S -o $@
	cp $*.toml $(OUT)
