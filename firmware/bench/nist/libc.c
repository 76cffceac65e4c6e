/* The few functions of the C library that such implementations call. `used` keeps them through link-time
 * optimisation, which may add calls late, and `volatile` keeps a loop from becoming a call to itself. */
#include <stdlib.h>
#include <string.h>

#include "scheme.h"

__attribute__((used)) void *memmove(void *to, const void *from, size_t size) {
    volatile uint8_t *out = to;
    const uint8_t *in = from;
    if ((uintptr_t)to - (uintptr_t)from >= size && (uintptr_t)from - (uintptr_t)to >= size) {
        return memcpy(to, from, size);
    }
    for (size_t i = 0; i < size; i++) {
        size_t at = (uintptr_t)to < (uintptr_t)from ? i : size - 1 - i;
        out[at] = in[at];
    }
    return to;
}

/* It stops at the first difference, as a C library's does, so that the constant-time check sees that too. */
__attribute__((used)) int memcmp(const void *a, const void *b, size_t size) {
    const volatile uint8_t *left = a, *right = b;
    int difference = 0;
    while (size-- && !difference) {
        difference = *left++ - *right++;
    }
    return difference;
}

__attribute__((used)) size_t strlen(const char *text) {
    size_t length = 0;
    while (((const volatile char *)text)[length]) {
        length++;
    }
    return length;
}

/* Never inlined, so that the fault names them. */
__attribute__((used, noinline)) _Noreturn void exit(int status) {
    (void)status;
    __builtin_trap();
}

__attribute__((used, noinline)) _Noreturn void abort(void) {
    __builtin_trap();
}

#if MEASURE_RESERVED_BYTES

/* The heap lies right above the variables and grows upwards. A freed block is used again once all above it are. */
typedef struct block {
    _Alignas(8) struct block *below;
    bool is_free;
} block;

static block *top_block;
static size_t heap_used, heap_peak;

__attribute__((noinline)) static _Noreturn void bench_heap_is_full(void) {
    for (;;) {
        __builtin_trap();
    }
}

__attribute__((used)) void *malloc(size_t size) {
    if (size > MEASURE_RESERVED_BYTES || heap_used + sizeof(block) + size > MEASURE_RESERVED_BYTES) {
        bench_heap_is_full();
    }
    block *new = (block *)(measure_reserved() + heap_used);
    *new = (block){top_block, false};
    top_block = new;
    heap_used += sizeof(block) + (size + 7) / 8 * 8;
    heap_peak = heap_used > heap_peak ? heap_used : heap_peak;
    return new + 1;
}

/* A compiler also makes this out of malloc and memset, which `volatile` keeps it from doing here. */
__attribute__((used)) void *calloc(size_t count, size_t size) {
    size_t bytes = count && size > SIZE_MAX / count ? SIZE_MAX : count * size;
    void *volatile memory = malloc(bytes);
    return memset(memory, 0, bytes);
}

__attribute__((used)) void free(void *memory) {
    if (memory) {
        ((block *)memory - 1)->is_free = true;
    }
    for (; top_block && top_block->is_free; top_block = top_block->below) {
        heap_used = (size_t)((uint8_t *)top_block - measure_reserved());
    }
}

size_t bench_take_heap_peak(void) {
    size_t peak = heap_peak;
    heap_peak = heap_used;
    return peak;
}

#else

size_t bench_take_heap_peak(void) {
    return 0;
}

#endif
