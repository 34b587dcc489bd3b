// The rates that times are predicted from: those of a run of the labs, or else a data sheet's.
#ifndef WARPLAB_CLI_RATES_H
#define WARPLAB_CLI_RATES_H

#include "timing/card.h"
#include "warplab/cards.h"

// The card that stands for a bare compute capability: the first that has it.
const WlCard *typical_card(const WlArch *arch);

// Whether warplab comes with a recording of this card. Its rates are then measured ones.
bool has_recorded_rates(const char *name);

TimedCard rates_of_card(const char *name, const WlArch *arch, int32_t sm_count);

// Also gives the name of the card that the run was on.
TimedCard rates_of_run(const char *folder, char *name, size_t name_bytes);

#endif
