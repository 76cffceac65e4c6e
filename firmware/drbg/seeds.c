#include "seeds.h"

#include "board.h"
#include "bytes.h"
#include "hash_drbg.h"

/* Twice the bits that the standard asks for, since the RNG's entropy has not been assessed. */
enum { ENTROPY_WORDS = 16, NONCE_WORDS = 8 };

static const drbg_input nothing;
static drbg generator;

/* The known-answer test of section 11.3. tests/firmware/test_drbg.py derives the answer. */
static bool passes_self_test(void) {
    _Alignas(8) static const uint8_t expected[32] = {
        0xB0, 0xE6, 0xD8, 0x52, 0x2D, 0xA7, 0x3E, 0x89, 0xD4, 0x2F, 0x18, 0xEA, 0xB8, 0xA7, 0xFA, 0x5F,
        0x6A, 0x5F, 0x14, 0xF7, 0xE7, 0x86, 0xA3, 0xB0, 0x31, 0xE0, 0xA8, 0xC8, 0xAC, 0x6B, 0x6D, 0x9F,
    };
    const drbg_input text = {"self-test", 9};
    _Alignas(8) uint8_t out[sizeof expected];
    drbg trial;
    drbg_instantiate(&trial, text, text, text);
    drbg_reseed(&trial, text, text);
    return drbg_generate(&trial, out, sizeof out, text) && !mlkem_difference(out, expected, sizeof out);
}

static bool seed_from_rng(void) {
    _Alignas(8) uint32_t words[ENTROPY_WORDS + NONCE_WORDS];
    bool sound = passes_self_test() && board_rng_read(words, ENTROPY_WORDS + NONCE_WORDS);
    /* An RNG that is stuck repeats its word. */
    for (size_t i = 1; sound && i < ENTROPY_WORDS + NONCE_WORDS; i++) {
        sound = words[i] != words[i - 1];
    }
    const drbg_input entropy = {words, 4 * ENTROPY_WORDS}, nonce = {words + ENTROPY_WORDS, 4 * NONCE_WORDS};
    if (sound && generator.reseed_counter) {
        drbg_reseed(&generator, entropy, nothing);
    } else if (sound) {
        drbg_instantiate(&generator, entropy, nonce, nothing);
    }
    mlkem_wipe(words, sizeof words);
    return sound;
}

bool seeds_draw(uint8_t *out, size_t size) {
    return drbg_generate(&generator, out, size, nothing) ||
           (seed_from_rng() && drbg_generate(&generator, out, size, nothing));
}
