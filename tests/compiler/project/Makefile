OUT ?= build
OPT ?= -O2
CALLS ?= 1000
CC = arm-none-eabi-gcc
CPU = -mcpu=cortex-m7 -mthumb

$(OUT)/app.elf: $(patsubst %.c,$(OUT)/%.o,$(wildcard *.c))
	arm-none-eabi-gcc $(CPU) -nostdlib -T link.ld $^ -o $@

$(OUT)/own.o: CPU += -O1

$(OUT)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(OPT) $(CPU) -Wall -Wextra -Werror -DCALLS=$(CALLS) -MMD -c $< -o $@
