#include "device.h"

#include "bytes.h"
#include "seeds.h"

#if CACHE_IN_RAM && DEVICE_HAS_OWN_KEY
stored_cache own_cache;
#endif
#if CACHE_IN_RAM && DEVICE_HAS_PEER_KEY
stored_cache peer_cache;
#endif

void device_start(void) {
#if CACHE_IN_RAM && DEVICE_HAS_OWN_KEY
    mlkem_prepare(CACHE_OF(own_cache), own_key + MLKEM_SK_PK_OFFSET);
#endif
#if CACHE_IN_RAM && DEVICE_HAS_PEER_KEY
    mlkem_prepare(CACHE_OF(peer_cache), peer_key);
#endif
}

bool device_check_keys(void) {
    bool sound = true;
#if DEVICE_HAS_OWN_KEY
    sound &= mlkem_check_sk(own_key) == MLKEM_OK &&
             mlkem_check_cache(CACHE_OF(own_cache), own_key + MLKEM_SK_PK_OFFSET) == MLKEM_OK;
#endif
#if DEVICE_HAS_PEER_KEY
    sound &= mlkem_check_pk(peer_key) == MLKEM_OK && mlkem_check_cache(CACHE_OF(peer_cache), peer_key) == MLKEM_OK;
#endif
    return sound;
}

#if DEVICE_HAS_OWN_KEY
bool device_receive_secret(uint8_t ss[MLKEM_SS_BYTES], const uint8_t *ct, size_t length) {
    if (length != MLKEM_CT_BYTES) {
        return false;
    }
    return mlkem_decaps(ss, ct, own_key, CACHE_OF(own_cache)) == MLKEM_OK;
}
#endif

#if DEVICE_HAS_PEER_KEY
bool device_send_secret(uint8_t ct[MLKEM_CT_BYTES], uint8_t ss[MLKEM_SS_BYTES]) {
    _Alignas(8) uint8_t random[MLKEM_ENCAPS_RANDOM_BYTES];
    bool made = seeds_draw(random, sizeof random) &&
                mlkem_encaps(ct, ss, peer_key, CACHE_OF(peer_cache), random) == MLKEM_OK;
    mlkem_wipe(random, sizeof random);
    return made;
}
#endif
