BUILD_DIR = build
OPT = -O2

CC = arm-none-eabi-gcc
CPU = -mcpu=cortex-m7 -mthumb -mfpu=fpv5-d16 -mfloat-abi=hard
CFLAGS = $(CPU) $(OPT) -I../control_loop/src -g -std=c11 -Wall -Wextra -Werror -ffunction-sections
LDFLAGS = $(CPU) -nostartfiles --specs=nano.specs -Wl,--gc-sections -Tlink.ld

# The board's set-up is that of the other examples.
VPATH = ../control_loop/src
SOURCES = main.c tasks.c startup.c board.c

$(BUILD_DIR)/drive.elf: $(SOURCES:%.c=$(BUILD_DIR)/%.o)
	$(CC) $(LDFLAGS) $^ -lm -o $@

$(BUILD_DIR)/%.o: %.c | $(BUILD_DIR)
	$(CC) $(CFLAGS) -c $< -o $@

$(BUILD_DIR):
	mkdir $@
