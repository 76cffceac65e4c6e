#include "measure.h"

#include "board.h"

enum {
    /* After the first call only this much beyond the peak is painted, which keeps the gap between calls short. */
    STACK_MARGIN = 1024,
    PAINT_STEP = 32,
    HEARTBEAT_CYCLES = 1 << 22,
    SELFTEST_RNG_WORDS = 8,
};

#ifdef MEASURE_RESERVED_BYTES
extern uint8_t board_bss_end[];

uint8_t *measure_reserved(void) {
    return (uint8_t *)(((uintptr_t)board_bss_end + 7) / 8 * 8);
}

/* Less a margin for the frames between this one and the call. */
static uint32_t free_stack(uint32_t margin) {
    uintptr_t floor = (uintptr_t)measure_reserved() + MEASURE_RESERVED_BYTES + margin;
    return ((uintptr_t)__builtin_frame_address(0) - floor) / PAINT_STEP * PAINT_STEP;
}
#define MOST_PAINTED free_stack(256)
#define STACK_LIMIT free_stack(768)
#define STACK_COMPLAINT "an operation used all the stack that DTCM has room for"
#else
#define MOST_PAINTED 32768
#define STACK_LIMIT MOST_PAINTED
#define STACK_COMPLAINT "an operation used 32 KiB of stack or more"
#endif

typedef struct {
    uint32_t cycles, stack;
} call_cost;

/* In timed_call.S. `painted` is a multiple of PAINT_STEP. */
bool timed_call(const void *argument, measured_function *function, uint32_t painted, call_cost *cost);

bool measure_get_arguments(console *c, uint32_t *iterations, uint32_t *seed) {
    if (!console_get_number(c, "iterations", iterations) || !console_get_number(c, "seed", seed)) {
        return false;
    }
    return (*iterations >= 1 && *iterations <= MEASURE_MAX_ITERATIONS) ||
           console_fail(c, "request", "iterations must be from 1 to 1000");
}

void measure_init(operation *op, const char *name, measured_function *function) {
    op->name = name;
    op->function = function;
    op->before = NULL;
    op->count = op->stack = 0;
}

void measure_allow_cold(const console *c, operation *op) {
    op->before = console_has(c, "cold") ? board_empty_caches : NULL;
}

/* One copy serves warm-up and samples, so that the warm-up brings it into the I-cache too. */
__attribute__((noinline)) bool measure_sample(operation *op, const void *argument) {
    uint32_t painted = (op->stack + STACK_MARGIN) / PAINT_STEP * PAINT_STEP;
    if (!op->stack || painted > MOST_PAINTED) {
        painted = MOST_PAINTED;
    }
    if (op->before) {
        op->before();
    }
    call_cost cost;
    bool ok = timed_call(argument, op->function, painted, &cost);
    op->cycles[op->count++] = cost.cycles;
    if (cost.stack > op->stack) {
        op->stack = cost.stack;
    }
    return ok;
}

bool measure_warm_up(operation *op, const void *argument) {
    bool ok = measure_sample(op, argument);
    op->count--;
    return ok;
}

bool measure_fail_rng(console *c) {
    return console_fail(c, "rng", "the RNG reports an error or gives no word");
}

static void sort(uint32_t *values, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint32_t value = values[i], j = i;
        for (; j && values[j - 1] > value; j--) {
            values[j] = values[j - 1];
        }
        values[j] = value;
    }
}

/* The statistics use the double-precision FPU: it holds these sums exactly, and needs no run-time library. */
static uint32_t rounded(double value) {
    return (uint32_t)(value + 0.5);
}

static double mean_of(const uint32_t *values, uint32_t count) {
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return sum / count;
}

/* The sample standard deviation; 0 for a single value. */
static double deviation_of(const uint32_t *values, uint32_t count, double mean) {
    double squares = 0, root;
    for (uint32_t i = 0; i < count; i++) {
        squares += (values[i] - mean) * (values[i] - mean);
    }
    __asm__("vsqrt.f64 %P0, %P1" : "=w"(root) : "w"(count > 1 ? squares / (count - 1) : 0));
    return root;
}

bool measure_report(console *c, operation *op) {
    uint32_t *cycles = op->cycles, count = op->count;
    sort(cycles, count);
    if (cycles[0] == 0) {
        return console_fail(c, "counter", "the cycle counter stopped during the run");
    }
    if (op->stack >= STACK_LIMIT) {
        return console_fail(c, "stack", STACK_COMPLAINT);
    }
    double mean = mean_of(cycles, count);
    console_begin(c, "op", op->name);
    console_put_number(c, "n", count);
    console_put_number(c, "min", cycles[0]);
    console_put_number(c, "mean", rounded(mean));
    console_put_number(c, "median", rounded(mean_of(cycles + (count - 1) / 2, 2 - count % 2)));
    console_put_number(c, "max", cycles[count - 1]);
    console_put_number(c, "deviation", rounded(deviation_of(cycles, count, mean)));
    console_put_number(c, "stack", op->stack);
    console_end(c);
    return true;
}

/* The host times the gap between `phase wait` and `waited`, which gives it the real core clock. */
bool measure_selftest(console *c) {
    uint32_t cycles;
    if (!console_get_number(c, "cycles", &cycles)) {
        return false;
    }
    if (cycles > INT32_MAX) {
        return console_fail(c, "request", "cycles must be below 2^31");
    }
    console_phase(c, "wait");
    board_uart_flush();
    uint32_t start = board_cycles(), waited = 0;
    for (uint32_t beats = 1; waited < cycles; waited = board_cycles() - start) {
        if (waited / HEARTBEAT_CYCLES >= beats) {
            console_heartbeat();
            beats++;
        }
        /* Reading the counter is slow on a simulator, so most of the wait is an empty loop. */
        for (uint32_t spins = (cycles - waited) / 64 % 65536; spins; spins--) {
            __asm__ volatile("");
        }
    }
    console_begin(c, "waited", NULL);
    console_put_number(c, "cycles", waited);
    console_end(c);

    uint32_t words[SELFTEST_RNG_WORDS];
    board_rng_start();
    if (!board_rng_read(words, SELFTEST_RNG_WORDS)) {
        return measure_fail_rng(c);
    }
    console_begin(c, "rng", NULL);
    console_put_bytes(c, "bytes", (const uint8_t *)words, sizeof words);
    console_end(c);
    return true;
}
