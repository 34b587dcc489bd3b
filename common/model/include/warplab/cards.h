// Common cards and chips by name, for when there is no device to ask.
#ifndef WARPLAB_CARDS_H
#define WARPLAB_CARDS_H

#include "warplab/arch.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct WlCard {
    const char *name;     // "RTX 4090"
    int32_t major, minor; // For wl_arch_find.
    int32_t sm_count;     // Of one GPU: the desktop or SXM model, unless named. 0 if not sure.
} WlCard;

// The table, oldest first; NULL past its end.
size_t wl_card_count(void);
const WlCard *wl_card_at(size_t index);

// Takes "rtx4090" as well as nvidia-smi's "NVIDIA A100-SXM4-40GB". NULL for an unknown name.
const WlCard *wl_card_find(const char *name);

// The family of a card that the table may lack: "GTX 1650 Ti" is of the "GTX 16 series". That gives
// its capability, but no SM count. NULL if the name fits no family.
const WlCard *wl_card_family(const char *name);

// How unlike a card's name `name` is, for suggesting the nearest ones: 0 for the same.
int32_t wl_card_distance(const WlCard *card, const char *name);

#ifdef __cplusplus
}
#endif

#endif
