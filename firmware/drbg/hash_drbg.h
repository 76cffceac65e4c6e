/* Hash_DRBG of NIST SP 800-90A Rev. 1, section 10.1.1, with SHA3-256, so that it shares ML-KEM's Keccak. Its
 * security strength is 256 bits. Any input but the entropy may be empty. */
#ifndef HASH_DRBG_H
#define HASH_DRBG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    DRBG_SEED_BYTES = 55, /* seedlen of a 256-bit hash, table 2 */
    DRBG_MAX_REQUEST_BYTES = 1 << 16,
    DRBG_RESEED_INTERVAL = 1024, /* requests; the standard allows up to 2^48 */
};

typedef struct {
    const void *bytes;
    size_t size;
} drbg_input;

/* Secret. All zeros is a generator that has not been instantiated. */
typedef struct {
    uint8_t v[DRBG_SEED_BYTES], c[DRBG_SEED_BYTES];
    uint32_t reseed_counter;
} drbg;

/* The entropy input must hold 256 bits of entropy, and the nonce 128 more. */
void drbg_instantiate(drbg *state, drbg_input entropy, drbg_input nonce, drbg_input personalisation);
void drbg_reseed(drbg *state, drbg_input entropy, drbg_input additional);

/* Returns false, and writes nothing, if the generator must be seeded first or the request is too large. */
bool drbg_generate(drbg *state, uint8_t *out, size_t size, drbg_input additional);

#endif
