#include "cli/occupancy/explain.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "base/terminal.h"
#include "base/text.h"
#include "cli/occupancy/grid.h"
#include "cli/occupancy/wording.h"

void print_question(const Answer *answer) {
    const WlKernel *kernel = &answer->kernel;
    const Shape block = answer->request->block;
    char *name = answer->reported ? shown_name(answer->reported) : NULL;
    printf("%s%s on %s%s\n", style(STYLE_BOLD), name ? name : "A kernel",
           card_text(&answer->gpu).text, style(STYLE_PLAIN));
    free(name);
    if (block.count > block.x) {
        printf("%s = ", shape_text(block).text);
    }
    if (block.count > 0) {
        printf("%s per block, ", counted(block.count, "thread").text);
    }
    if (kernel->registers > 0 || !answer->reported) {
        printf("%s per thread, ", counted(kernel->registers, "register").text);
    }
    printf("%s of %sshared memory per block\n", counted(asked_smem(kernel), "byte").text,
           lacks_dynamic_size(answer) ? "static " : "");
    const Phrase declared = declared_text(answer->declared);
    if (*declared.text) {
        say(NULL, "It declares %s.", declared.text);
    }
}

// The sizes that tie for the most resident warps.
static void print_recommendation(const Answer *answer) {
    if (!can_launch(answer)) {
        say(NULL, "No block size fits; the working for %s shows why.",
            counted(answer->kernel.threads, "thread").text);
        return;
    }
    Text sizes = {0};
    for (int32_t threads = 1; threads <= answer->gpu.arch.max_threads_per_block; threads++) {
        if (is_as_good(answer, threads)) {
            text_printf(&sizes, "%s%d", sizes.length ? ", " : "", threads);
        }
    }
    heading("Recommended block sizes");
    say("highest", "%s threads give %s occupancy.", text_string(&sizes),
        percent(answer->result.occupancy).text);
    say("start with", "%d threads, as worked below. --sweep threads shows every size.",
        answer->kernel.threads);
    text_free(&sizes);
}

static void print_verdict(const Answer *answer) {
    const WlOccupancy *result = &answer->result;
    if (!can_launch(answer)) {
        printf("\n%s0 blocks per SM: this cannot launch (%s).%s\n", style(STYLE_BAD),
               fit_text(answer), style(STYLE_PLAIN));
        return;
    }
    printf("\n%s%s per SM, %d of %d warps: %s occupancy.%s\nLimited by", style(STYLE_GOOD),
           counted(result->blocks_per_sm, "block").text, result->warps_per_sm,
           answer->gpu.arch.max_warps_per_sm, percent(result->occupancy).text, style(STYLE_PLAIN));
    int32_t named = 0;
    for (WlResource resource = 0; resource < WL_RESOURCE_COUNT; resource++) {
        if (wl_is_limiter(result, resource)) {
            printf("%s %s", named++ ? " and" : "", resource_words(resource));
        }
    }
    puts(named > 1 ? ", which tie." : ".");
    if (lacks_dynamic_size(answer)) {
        say(NULL,
            "That is the best case: the kernel has dynamic shared memory, which is not counted. "
            "Give --dynamic-smem the launch's third argument.");
    }
}

static void print_bars(const Answer *answer) {
    const WlOccupancy *result = &answer->result;
    const int32_t slots = answer->gpu.arch.max_blocks_per_sm;
    const int32_t scale = larger(32 / larger(slots, 1), 1);
    heading("Blocks that each resource allows (the shortest bar decides)");
    for (WlResource resource = 0; resource < WL_RESOURCE_COUNT; resource++) {
        const int32_t limit = result->limit[resource];
        const bool is_limiter = wl_is_limiter(result, resource);
        printf("  %s%-11s%s%c %s%s%s\n", style(is_limiter ? STYLE_BAD : STYLE_PLAIN),
               wl_resource_name(resource), bar(smaller(limit, slots) * scale, slots * scale).text,
               limit > slots ? '>' : ' ', limit == WL_NO_LIMIT ? "no limit" : grouped(limit).text,
               is_limiter ? "  <- limiter" : "", style(STYLE_PLAIN));
    }
}

void print_reminder(void) {
    putchar('\n');
    say(NULL, "Occupancy is not speed: it only helps to hide latency, and a kernel is often faster "
              "with less of it. Measure before you trade registers or shared memory for more.");
    say(NULL,
        "`warplab explain PROGRAM.cu` looks for the other causes, such as uncoalesced access and "
        "bank conflicts, line by line and without a GPU.");
}

void explain(const Answer *answer) {
    print_question(answer);
    if (answer->request->block.count == 0) {
        print_recommendation(answer);
    }
    print_verdict(answer);
    print_working(answer);
    print_bars(answer);
    if (can_launch(answer)) {
        print_advice(answer);
    } else {
        print_refusal(answer);
    }
    print_grid(answer);
    print_notes(answer);
    if (can_launch(answer)) {
        print_reminder();
    }
}
