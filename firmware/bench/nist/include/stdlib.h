/* The part of <stdlib.h> that the harness provides. */
#ifndef BENCH_STDLIB_H
#define BENCH_STDLIB_H

#include <stddef.h>

void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void free(void *memory);
_Noreturn void exit(int status);
_Noreturn void abort(void);

#endif
