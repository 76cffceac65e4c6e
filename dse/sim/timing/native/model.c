/* The timing model as one translation unit, so that its parts inline into the hook. It needs no C library.
 *
 * A block is decoded once. Each time that it runs, the pipeline and the branch predictor turn it into
 * events, which do not depend on layout or memory settings; memory.c turns events into time. */
#include "addresses.c"
#include "operations.c"
#include "decode.c"
#include "stores.c"
#include "pipeline.c"
#include "branches.c"
#include "serial.c"
#include "bus.c"
#include "caches.c"
#include "state.c"
#include "fetch.c"
#include "data.c"
#include "memory.c"
#include "cold.c"
#include "blocks.c"
#include "alignment.c"
#include "observe.c"
#include "timer.c"
#include "retime.c"

/* The compiler may call these two even in freestanding code. */
void *memset(void *to, int byte, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ((u8 *)to)[i] = (u8)byte;
    return to;
}

void *memcpy(void *restrict to, const void *restrict from, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ((u8 *)to)[i] = ((const u8 *)from)[i];
    return to;
}

#ifdef _WIN32
int DllMainCRTStartup(void) { return 1; }
#endif
