// A row of the table of times for each variant of a kernel, named by what sets it apart.
#include <math.h>
#include <string.h>

#include "cli/explain/explanation.h"

// Past this, they are more likely the steps of a loop than a sweep, and like ones share a row.
enum { LONGEST_SWEEP = 100 };
#define LIKE_TIME 0.05

static Phrase dim3_text(const uint32_t sides[3]) {
    return sides[2] > 1   ? phrase("(%u, %u, %u)", sides[0], sides[1], sides[2])
           : sides[1] > 1 ? phrase("(%u, %u)", sides[0], sides[1])
                          : phrase("%u", sides[0]);
}

static Phrase launch_text(const SimShape *shape) {
    return phrase("<<<%s, %s%s>>>", dim3_text(shape->grid).text, dim3_text(shape->block).text,
                  shape->dynamic_smem ? phrase(", %zu", shape->dynamic_smem).text : "");
}

// Whether every variant has this argument, such as "n = 512".
static bool is_common(const KernelEntry *kernel, const char *argument, int length) {
    const Phrase wanted = phrase(", %.*s,", length, argument);
    size_t i = 0;
    while (i < kernel->variant_count &&
           strstr(phrase(", %s,", kernel->variants[i].arguments.text).text, wanted.text)) {
        i++;
    }
    return i == kernel->variant_count;
}

static Phrase own_arguments(const KernelEntry *kernel, const Variant *variant) {
    Phrase own = {""};
    for (const char *at = variant->arguments.text; *at; at += strspn(at, ", ")) {
        const int length = (int)strcspn(at, ",");
        if (!is_common(kernel, at, length)) {
            own = phrase("%s%s%.*s", own.text, *own.text ? ", " : "", length, at);
        }
        at += length;
    }
    return own;
}

static Phrase name_of(const KernelEntry *kernel, const Variant *first, const Variant *last) {
    if (first->is_mixed) {
        return phrase("  all further ones");
    }
    const Phrase shape = kernel->has_other_shapes ? launch_text(&first->shape) : (Phrase){""};
    Phrase arguments = own_arguments(kernel, first);
    if (!*arguments.text && !*shape.text) { // They differ within a struct.
        arguments = phrase("variant %td", first - kernel->variants + 1);
    }
    return phrase("  %s%s%s%s", shape.text, *shape.text && *arguments.text ? " " : "",
                  arguments.text, last > first ? phrase(", and %td more", last - first).text : "");
}

static bool are_alike(const Variant *a, const Variant *b) {
    return !b->is_mixed && b->times.count > 0 &&
           memcmp(&a->shape, &b->shape, sizeof a->shape) == 0 &&
           fabs(mean_time(&b->times).us / mean_time(&a->times).us - 1) < LIKE_TIME;
}

void add_variant_rows(Explanation *explanation, const KernelEntry *kernel) {
    const Variant *end = kernel->variants + (kernel->variant_count > 1 ? kernel->variant_count : 0);
    for (const Variant *last = kernel->variants; last < end; last++) {
        const Variant *first = last;
        Times times = first->times;
        if (times.count == 0) {
            continue;
        }
        while (kernel->variant_count > LONGEST_SWEEP && last + 1 < end &&
               are_alike(first, last + 1)) {
            last++;
            times.count += last->times.count;
            add_prediction(&times.sum, last->times.sum);
        }
        append_row(explanation, row_of_times(name_of(kernel, first, last), &times, 0))->is_variant =
            true;
    }
}
