/* Some implementations include this for size_t alone. Zig's clang has no C library to take it from. */
#include <stddef.h>
#if __has_include_next(<stdio.h>)
#include_next <stdio.h>
#endif
