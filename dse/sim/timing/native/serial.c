/* Flash on a serial bus. A read sends a command and an address, and lines then arrive one after another for as long
 * as the controller has room to read ahead. The core is far faster, so what counts is when each line arrives. */
#include "model.h"

typedef struct {
    u64 done; /* the cycle by which `line` has wholly arrived */
    u32 line; /* the last one asked for */
} Stream;

static inline u32 serial_cycles(u32 settings, u32 clocks)
{
    return clocks * (settings >> SERIAL_CLOCK_SHIFT) / SERIAL_CLOCK_UNIT;
}

/* The cycle at which the byte at `address` begins to arrive, if the controller is asked for it at `now`. */
static u64 read_serial(const Constants *k, Stream *s, const Area *a, u32 settings, u64 now, u32 address)
{
    u32 line = address / LINE;
    u64 each = serial_cycles(settings, a->line_clocks), rest = each * (LINE - address % LINE) / LINE;
    if (s->line && within(line, s->line + 1, a->prefetch_lines)) {
        u64 lead = (a->prefetch_lines - 1) * each; /* with its buffer full, the controller has paused */
        s->done += (line - s->line) * each;
        s->done = s->done + lead < now ? now - lead : s->done;
    } else if (line != s->line) {
        s->done = now + serial_cycles(settings, k->serial_restart + a->setup_clocks) + rest;
    }
    s->line = line;
    return s->done - rest;
}
