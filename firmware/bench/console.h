/* The framed console: checksummed requests in, numbered and checksummed replies out. docs/internals/harness.md has
 * the protocol. It knows no workload, and keeps its state on the stack so that it adds nothing to `ram`. */
#ifndef CONSOLE_H
#define CONSOLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct console console;

typedef struct {
    const char *name;
    /* The keys that it takes besides clock_mhz and flash_accel, with spaces between. Any other is refused. */
    const char *keys;
    /* Returns true, or what console_fail() returned. */
    bool (*run)(console *c);
} console_command;

/* Answers requests for ever. A command starts with the clock set, the cycle counter running and the RNG off. */
_Noreturn void console_serve(const console_command *commands, size_t count);

bool console_has(const console *c, const char *key);

/* Arguments of the current request. Each fails the request if its key is missing or its value is malformed. */
bool console_get_number(console *c, const char *key, uint32_t *value);
bool console_get_bytes(console *c, const char *key, uint8_t *bytes, size_t size);

/* A reply is console_begin(), any number of " text" and " key=value" fields, and console_end(). */
void console_begin(console *c, const char *word, const char *second_word_or_null);
void console_put_text(console *c, const char *text);
void console_put_number(console *c, const char *key, uint32_t value);
void console_put_word(console *c, const char *key, uint32_t value);
void console_put_bytes(console *c, const char *key, const uint8_t *bytes, size_t size);
void console_end(console *c);

void console_phase(console *c, const char *name);
void console_heartbeat(void);
/* Ends the request with `error <kind> <text>`, and returns false. */
bool console_fail(console *c, const char *kind, const char *text);

/* zlib's CRC-32: start with 0, or continue from an earlier result. */
uint32_t console_crc(const console *c, uint32_t crc, const void *bytes, size_t size);

#endif
