/* Starts the board as it was measured, and tries each call of device.h. It prints no key and no secret.
 * A product keeps device.c, the keys, start_board and no more. */
#include "board.h"
#include "bytes.h"
#include "device.h"
#include "fips202.h"
#include "seeds.h"

_Alignas(8) static uint8_t ct[MLKEM_CT_BYTES], ours[MLKEM_SS_BYTES];

static bool start_board(void) {
    board_uart_start();
    if (board_set_clock(DSE_KNOB_CLOCK_MHZ)) {
        return false;
    }
    board_set_flash_accel(DSE_KNOB_FLASH_ACCEL);
    board_rng_start();
    device_start();
    return true;
}

static void print(const char *text) {
    while (*text) {
        board_uart_put(*text++);
    }
}

static bool step(const char *name, bool passed) {
    print(name);
    print(passed ? ": ok\r\n" : ": FAILED\r\n");
    return passed;
}

#if DEVICE_HAS_PEER_KEY
static void print_bytes(const char *name, const uint8_t *bytes, size_t size) {
    print(name);
    for (size_t i = 0; i < 2 * size; i++) {
        board_uart_put("0123456789abcdef"[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15]);
    }
    print("\r\n");
}
#endif

/* Only the peer can open the ciphertext, so this prints what the peer needs to compare. */
static bool try_sending(void) {
#if DEVICE_HAS_PEER_KEY
    if (!step("encapsulate", device_send_secret(ct, ours))) {
        return false;
    }
    uint8_t digest[32];
    mlkem_sha3_256(digest, ours, sizeof ours);
    print_bytes("ciphertext: ", ct, sizeof ct);
    print_bytes("SHA3-256 of the secret: ", digest, sizeof digest);
#endif
    return true;
}

/* This also plays the other party. */
static bool try_receiving(void) {
#if DEVICE_HAS_OWN_KEY
    uint8_t random[MLKEM_ENCAPS_RANDOM_BYTES];
    uint8_t theirs[MLKEM_SS_BYTES];
    if (!seeds_draw(random, sizeof random)) {
        return false;
    }
    mlkem_encaps(ct, theirs, own_key + MLKEM_SK_PK_OFFSET, CACHE_OF(own_cache), random);
    return step("decapsulate", device_receive_secret(ours, ct, sizeof ct)) &&
           step("both sides have the same secret", mlkem_difference(ours, theirs, MLKEM_SS_BYTES) == 0);
#else
    return true;
#endif
}

int main(void) {
    step("example", step("start the board", start_board()) && step("check the stored keys", device_check_keys()) &&
                        try_sending() && try_receiving());
    board_uart_flush();
    return 0;
}
