#include "console.h"

#include "board.h"

enum {
    LINE_SIZE = 10240,
    WORD_DIGITS = 8,
    CHECKSUM_SIZE = 2 + WORD_DIGITS, /* " *" and its digits */
    DEFAULT_MHZ = 216,
};

struct console {
    uint32_t crc_table[256];
    uint32_t nonce, sequence, reply_crc;
    char line[LINE_SIZE];
};

/* Checksums */

static void fill_crc_table(uint32_t table[256]) {
    /* A CRC is linear, so the entries of single bits give all the others. */
    uint32_t entry = 1;
    table[0] = 0;
    for (uint32_t bit = 128; bit; bit >>= 1) {
        entry = entry >> 1 ^ (entry & 1 ? 0xEDB88320u : 0);
        for (uint32_t higher = 0; higher < 256; higher += 2 * bit) {
            table[higher + bit] = table[higher] ^ entry;
        }
    }
}

uint32_t console_crc(const console *c, uint32_t crc, const void *bytes, size_t size) {
    const uint32_t *table = c->crc_table;
    const uint8_t *next = bytes;
    crc = ~crc;
    /* By words, because every request checksums the whole image. */
    for (; size >= 4; size -= 4, next += 4) {
        uint32_t word;
        __builtin_memcpy(&word, next, 4);
        crc ^= word;
        crc = crc >> 8 ^ table[crc & 255];
        crc = crc >> 8 ^ table[crc & 255];
        crc = crc >> 8 ^ table[crc & 255];
        crc = crc >> 8 ^ table[crc & 255];
    }
    while (size--) {
        crc = crc >> 8 ^ table[(crc ^ *next++) & 255];
    }
    return ~crc;
}

/* Replies */

static void put_bare(const char *text) {
    while (*text) {
        board_uart_put(*text++);
    }
}

static void put(console *c, char byte) {
    c->reply_crc = console_crc(c, c->reply_crc, &byte, 1);
    board_uart_put(byte);
}

static void put_text(console *c, const char *text) {
    while (*text) {
        put(c, *text++);
    }
}

static void put_hex(console *c, uint32_t value, uint32_t digits) {
    while (digits--) {
        put(c, "0123456789abcdef"[value >> 4 * digits & 15]);
    }
}

static void put_decimal(console *c, uint32_t value) {
    uint32_t power = 1;
    while (value / power >= 10) {
        power *= 10;
    }
    for (; power; power /= 10) {
        put(c, (char)('0' + value / power % 10));
    }
}

static void put_spaced(console *c, const char *text) {
    put(c, ' ');
    put_text(c, text);
}

static void put_key(console *c, const char *key) {
    put_spaced(c, key);
    put(c, '=');
}

void console_begin(console *c, const char *word, const char *second_word_or_null) {
    c->reply_crc = 0;
    put_hex(c, c->nonce, WORD_DIGITS);
    put(c, ' ');
    put_decimal(c, c->sequence++);
    put_spaced(c, word);
    if (second_word_or_null) {
        put_spaced(c, second_word_or_null);
    }
}

void console_put_text(console *c, const char *text) {
    put_spaced(c, text);
}

void console_put_number(console *c, const char *key, uint32_t value) {
    put_key(c, key);
    put_decimal(c, value);
}

void console_put_word(console *c, const char *key, uint32_t value) {
    put_key(c, key);
    put_hex(c, value, WORD_DIGITS);
}

void console_put_bytes(console *c, const char *key, const uint8_t *bytes, size_t size) {
    put_key(c, key);
    for (size_t i = 0; i < size; i++) {
        put_hex(c, bytes[i], 2);
    }
}

void console_end(console *c) {
    uint32_t crc = c->reply_crc;
    put_spaced(c, "*");
    put_hex(c, crc, WORD_DIGITS);
    put_bare("\r\n");
}

void console_phase(console *c, const char *name) {
    console_begin(c, "phase", name);
    console_end(c);
}

void console_heartbeat(void) {
    board_uart_put('\r');
    board_uart_put('\n');
}

bool console_fail(console *c, const char *kind, const char *text) {
    console_begin(c, "error", kind);
    put_spaced(c, text);
    console_end(c);
    return false;
}

/* Requests */

static bool refuse(console *c, const char *cause, const char *token) {
    console_begin(c, "error request", cause);
    put(c, ' ');
    for (; *token && *token != ' ' && *token != '='; token++) {
        put(c, *token);
    }
    console_end(c);
    return false;
}

static bool ends_token(char byte) {
    return byte == '\0' || byte == ' ';
}

static const char *next_token(const char *text) {
    while (!ends_token(*text)) {
        text++;
    }
    return *text ? text + 1 : text;
}

/* What follows the word `name` at the start of `text`, or NULL. */
static const char *after(const char *text, const char *name) {
    while (!ends_token(*name)) {
        if (*text++ != *name++) {
            return NULL;
        }
    }
    return text;
}

static const char *value_in(const char *token, const char *key) {
    const char *rest = after(token, key);
    return rest && *rest == '=' ? rest + 1 : NULL;
}

static const char *find_value(const console *c, const char *key) {
    const char *value = NULL;
    for (const char *token = c->line; *token && !(value = value_in(token, key));) {
        token = next_token(token);
    }
    return value;
}

static bool parse_hex(const char *text, uint32_t digits, uint32_t *value) {
    for (*value = 0; digits--; text++) {
        char letter = *text | 0x20;
        if (*text >= '0' && *text <= '9') {
            *value = *value << 4 | (uint32_t)(*text - '0');
        } else if (letter >= 'a' && letter <= 'f') {
            *value = *value << 4 | (uint32_t)(letter - 'a' + 10);
        } else {
            return false;
        }
    }
    return true;
}

bool console_has(const console *c, const char *key) {
    return find_value(c, key);
}

bool console_get_number(console *c, const char *key, uint32_t *value) {
    const char *text = find_value(c, key);
    if (!text) {
        return refuse(c, "missing", key);
    }
    *value = 0;
    do {
        uint32_t digit = (uint32_t)(*text++ - '0');
        if (digit > 9 || *value > (UINT32_MAX - digit) / 10) {
            return refuse(c, "expected a 32-bit decimal number for", key);
        }
        *value = *value * 10 + digit;
    } while (!ends_token(*text));
    return true;
}

bool console_get_bytes(console *c, const char *key, uint8_t *bytes, size_t size) {
    const char *text = find_value(c, key);
    if (!text) {
        return refuse(c, "missing", key);
    }
    uint32_t byte;
    for (; size && parse_hex(text, 2, &byte); size--, text += 2) {
        *bytes++ = (uint8_t)byte;
    }
    return (!size && ends_token(*text)) || refuse(c, "wrong length or not hexadecimal:", key);
}

/* Returns the line's full length, which may be more than was kept. */
static size_t read_line(console *c) {
    size_t length = 0;
    for (char byte; (byte = board_uart_get()) != '\n';) {
        if (byte != '\r' && length++ < LINE_SIZE - 1) {
            c->line[length - 1] = byte;
        }
    }
    c->line[length < LINE_SIZE ? length : LINE_SIZE - 1] = '\0';
    return length;
}

static bool strip_checksum(console *c, size_t length) {
    if (length >= LINE_SIZE) {
        return console_fail(c, "request", "too long");
    }
    uint32_t crc;
    if (length > WORD_DIGITS + CHECKSUM_SIZE) {
        length -= CHECKSUM_SIZE;
        char *tail = c->line + length;
        if (tail[0] == ' ' && tail[1] == '*' && parse_hex(tail + 2, WORD_DIGITS, &crc) &&
            crc == console_crc(c, 0, c->line, length)) {
            *tail = '\0';
            return true;
        }
    }
    return console_fail(c, "request", "bad checksum");
}

static bool has_key_from(const char *token, const char *keys) {
    while (*keys && !value_in(token, keys)) {
        keys = next_token(keys);
    }
    return *keys;
}

/* A run-time knob that nothing reads would be measured as having no effect, so it is an error. */
static bool check_keys(console *c, const char *token, const char *keys) {
    for (; *token; token = next_token(token)) {
        if (!has_key_from(token, "clock_mhz flash_accel") && !has_key_from(token, keys)) {
            return refuse(c, "unknown key", token);
        }
    }
    return true;
}

static bool apply_settings(console *c) {
    uint32_t mhz = DEFAULT_MHZ, flash_accel = 0;
    if ((find_value(c, "clock_mhz") && !console_get_number(c, "clock_mhz", &mhz)) ||
        (find_value(c, "flash_accel") && !console_get_number(c, "flash_accel", &flash_accel))) {
        return false;
    }
    const char *failure = board_set_clock(mhz);
    if (failure) {
        return console_fail(c, "clock", failure);
    }
    board_set_flash_accel(flash_accel);
    return board_counter_start() || console_fail(c, "counter", "the cycle counter does not advance");
}

static bool dispatch(console *c, const console_command *commands, size_t count) {
    const char *name = next_token(c->line);
    for (const console_command *command = commands; command < commands + count; command++) {
        const char *rest = after(name, command->name);
        if (rest && ends_token(*rest)) {
            return check_keys(c, next_token(name), command->keys) && apply_settings(c) && command->run(c);
        }
    }
    return refuse(c, "unknown command", name);
}

_Noreturn void console_serve(const console_command *commands, size_t count) {
    console state, *c = &state;
    fill_crc_table(c->crc_table);
    board_uart_start();
    /* Reset may leave half a line on the host's side. */
    put_bare("\r\ndse-ready\r\n");
    for (;;) {
        size_t length = read_line(c);
        /* Noise gets no answer: a request right behind it would be lost while we sent one. */
        if (!parse_hex(c->line, WORD_DIGITS, &c->nonce) || c->line[WORD_DIGITS] != ' ') {
            continue;
        }
        c->sequence = 0;
        size_t image_size = (uintptr_t)board_image_end - (uintptr_t)board_image_start;
        uint32_t image_crc = console_crc(c, 0, board_image_start, image_size);
        console_begin(c, "hello", NULL);
        console_put_word(c, "image", image_crc);
        console_end(c);
        if (strip_checksum(c, length) && dispatch(c, commands, count)) {
            console_begin(c, "done", NULL);
            console_end(c);
        }
    }
}
