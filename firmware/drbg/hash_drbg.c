#include "hash_drbg.h"

#include "bytes.h"
#include "fips202.h"

enum { HASH_BYTES = 32, LANE_BYTES = 8, PADDED_SEED_BYTES = 2 * HASH_BYTES };

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define BYTE(value) {&(uint8_t){value}, 1}
#define SEED(bytes) {bytes, DRBG_SEED_BYTES}

/* SHA3-256 of `first` and then the other parts. The sponge takes whole lanes, so bytes are gathered into one. */
static void hash(uint8_t out[HASH_BYTES], drbg_input first, const drbg_input *parts, size_t count) {
    struct {
        _Alignas(32) mlkem_sponge sponge; /* mlkem_wipe takes multiples of 32 bytes */
        uint8_t lane[LANE_BYTES];
    } work;
    size_t filled = 0;
    mlkem_sponge_start(&work.sponge, MLKEM_SHA3_256_RATE);
    for (size_t i = 0; i <= count; i++) {
        drbg_input part = i ? parts[i - 1] : first;
        for (size_t at = 0; at < part.size; at++) {
            work.lane[filled++] = ((const uint8_t *)part.bytes)[at];
            if (filled == LANE_BYTES) {
                mlkem_sponge_absorb(&work.sponge, work.lane, LANE_BYTES);
                filled = 0;
            }
        }
    }
    mlkem_sponge_finish(&work.sponge, work.lane, filled, MLKEM_SHA3_SUFFIX);
    mlkem_sponge_squeeze(&work.sponge, out, HASH_BYTES);
    mlkem_wipe(&work, sizeof work);
    mlkem_wipe_callees();
}

static void copy(uint8_t *to, const uint8_t *from, size_t size) {
    while (size--) {
        *to++ = *from++;
    }
}

/* Hash_df of section 10.3.1. `out` may be one of the parts. */
static void derive(uint8_t out[DRBG_SEED_BYTES], const drbg_input *parts, size_t count) {
    _Alignas(8) uint8_t blocks[PADDED_SEED_BYTES];
    uint8_t counter_and_bits[] = {1, 0, 0, 8 * DRBG_SEED_BYTES >> 8, 8 * DRBG_SEED_BYTES & 0xFF};
    for (size_t at = 0; at < sizeof blocks; at += HASH_BYTES, counter_and_bits[0]++) {
        hash(blocks + at, (drbg_input){counter_and_bits, sizeof counter_and_bits}, parts, count);
    }
    copy(out, blocks, DRBG_SEED_BYTES);
    mlkem_wipe(blocks, sizeof blocks);
}

/* sum += addend, both big-endian, modulo 2^440. Its time depends on the size alone. */
static void add(uint8_t sum[DRBG_SEED_BYTES], const uint8_t *addend, size_t size) {
    uint32_t carry = 0;
    for (size_t i = 1; i <= DRBG_SEED_BYTES; i++) {
        carry += sum[DRBG_SEED_BYTES - i] + (i <= size ? addend[size - i] : 0u);
        sum[DRBG_SEED_BYTES - i] = (uint8_t)carry;
        carry >>= 8;
    }
}

static void seed(drbg *state, const drbg_input *material, size_t count) {
    derive(state->v, material, count);
    const drbg_input for_c[] = {BYTE(0), SEED(state->v)};
    derive(state->c, for_c, COUNT(for_c));
    state->reseed_counter = 1;
}

void drbg_instantiate(drbg *state, drbg_input entropy, drbg_input nonce, drbg_input personalisation) {
    const drbg_input material[] = {entropy, nonce, personalisation};
    seed(state, material, COUNT(material));
}

void drbg_reseed(drbg *state, drbg_input entropy, drbg_input additional) {
    const drbg_input material[] = {BYTE(1), SEED(state->v), entropy, additional};
    seed(state, material, COUNT(material));
}

bool drbg_generate(drbg *state, uint8_t *out, size_t size, drbg_input additional) {
    uint32_t counter = state->reseed_counter;
    if (!counter || counter > DRBG_RESEED_INTERVAL || size > DRBG_MAX_REQUEST_BYTES) {
        return false;
    }
    _Alignas(8) uint8_t digest[HASH_BYTES], data[PADDED_SEED_BYTES];
    const drbg_input v_and_additional[] = {SEED(state->v), additional};
    if (additional.size) {
        hash(digest, (drbg_input)BYTE(2), v_and_additional, 2);
        add(state->v, digest, sizeof digest);
    }
    copy(data, state->v, DRBG_SEED_BYTES);
    for (size_t at = 0; at < size; at += HASH_BYTES) {
        hash(digest, (drbg_input)SEED(data), NULL, 0);
        copy(out + at, digest, size - at < HASH_BYTES ? size - at : HASH_BYTES);
        add(data, &(uint8_t){1}, 1);
    }
    hash(digest, (drbg_input)BYTE(3), v_and_additional, 1);
    add(state->v, digest, sizeof digest);
    add(state->v, state->c, DRBG_SEED_BYTES);
    add(state->v, (uint8_t[]){counter >> 24, counter >> 16, counter >> 8, counter}, 4);
    state->reseed_counter++;
    mlkem_wipe(digest, sizeof digest);
    mlkem_wipe(data, sizeof data);
    return true;
}
