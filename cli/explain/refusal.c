// Whether a launch could start on the card.
#include "cli/explain/journal.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/prose.h"
#include "exercise/launch_rules.h"
#include "warplab/advice.h"

static Phrase cure_for(Breach breach, const PlannedLaunch *launch) {
    switch (breach) {
    case BLOCK_EMPTY:
    case BLOCK_TOO_LARGE:
        return phrase(". The grid comes first in <<<grid, block>>>");
    case GRID_EMPTY:
        return phrase(". Round the division up, as in (n + 255) / 256");
    case BLOCK_TOO_DEEP:
    case GRID_TOO_LARGE:
        return phrase(". Put the long side in x");
    case SHARED_WITHOUT_OPT_IN:
        return phrase(". Opt in first, with cudaFuncSetAttribute(kernel, "
                      "cudaFuncAttributeMaxDynamicSharedMemorySize, %d)",
                      launch->kernel.dynamic_smem);
    case TOO_MANY_REGISTERS:
        return phrase(". The largest block that fits has %d threads",
                      wl_largest_block(launch->arch, &launch->kernel));
    default:
        return (Phrase){""};
    }
}

static Shape shape_from(const uint32_t sides[3]) {
    return shape_of((int32_t)sides[0], (int32_t)sides[1], (int32_t)sides[2]);
}

SimOutcome check_launch(const SimCard *card, const KernelEntry *kernel, const SimShape *shape,
                        char *reason) {
    static const SimOutcome outcomes[] = {
        [LAUNCH_NO_ERROR] = SIM_BAD_VALUE, // The kernel was compiled for a larger card.
        [LAUNCH_INVALID_CONFIGURATION] = SIM_BAD_SHAPE,
        [LAUNCH_INVALID_VALUE] = SIM_BAD_VALUE,
        [LAUNCH_INVALID_CLUSTER_SIZE] = SIM_BAD_CLUSTER,
        [LAUNCH_OUT_OF_RESOURCES] = SIM_TOO_MANY_REGISTERS,
    };
    PlannedLaunch launch = {.arch = &card->arch,
                            .declared = kernel->code,
                            .kernel = kernel->facts.uses,
                            .block = shape_from(shape->block),
                            .grid = shape_from(shape->grid),
                            .most_dynamic_smem = &kernel->facts.most_dynamic_smem};
    launch.kernel.dynamic_smem =
        shape->dynamic_smem < INT32_MAX ? (int32_t)shape->dynamic_smem : INT32_MAX;
    const Breach breach = first_breach(&launch);
    if (breach == BREAKS_NO_RULE) {
        return SIM_RAN;
    }
    char *cause = describe_breach(&launch);
    snprintf(reason, SIM_REASON_BYTES, "%s%s", cause, cure_for(breach, &launch).text);
    free(cause);
    return outcomes[breach_error(breach)];
}
