#include "device.h"

#include "board.h"
#include "bytes.h"
#include "seeds.h"

#if DSE_USES_KEYGEN
bool device_make_key(own_key *key, uint8_t pk[MLKEM_PK_BYTES]) {
    _Alignas(8) uint8_t random[MLKEM_KEYGEN_RANDOM_BYTES];
    bool drawn = seeds_draw(random, sizeof random);
    if (drawn) {
        mlkem_keygen(pk, key->sk, CACHE_OF(key), random);
    }
    mlkem_wipe(random, sizeof random);
    return drawn;
}
#endif

#if DSE_USES_DECAPS
bool device_load_key(own_key *key, const uint8_t *sk, size_t length) {
    if (length != MLKEM_SK_BYTES || mlkem_check_sk(sk) != MLKEM_OK) {
        return false;
    }
    memcpy(key->sk, sk, length);
    mlkem_prepare(CACHE_OF(key), key->sk + MLKEM_SK_PK_OFFSET);
    return true;
}

bool device_receive_secret(uint8_t ss[MLKEM_SS_BYTES], const own_key *key, const uint8_t *ct, size_t length) {
    if (length != MLKEM_CT_BYTES) {
        return false;
    }
    return mlkem_decaps(ss, ct, key->sk, CACHE_OF(key)) == MLKEM_OK;
}
#endif

#if DEVICE_ACCEPTS_KEYS
bool device_accept_key(peer_key *key, const uint8_t *pk, size_t length) {
    if (length != MLKEM_PK_BYTES || mlkem_check_pk(pk) != MLKEM_OK) {
        return false;
    }
    memcpy(key->pk, pk, length);
    mlkem_prepare(CACHE_OF(key), key->pk);
    return true;
}
#endif

#if DSE_USES_ENCAPS
bool device_send_secret(uint8_t ct[MLKEM_CT_BYTES], uint8_t ss[MLKEM_SS_BYTES], const peer_key *key) {
    _Alignas(8) uint8_t random[MLKEM_ENCAPS_RANDOM_BYTES];
    bool made = seeds_draw(random, sizeof random) &&
                mlkem_encaps(ct, ss, key->pk, CACHE_OF(key), random) == MLKEM_OK;
    mlkem_wipe(random, sizeof random);
    return made;
}
#endif
