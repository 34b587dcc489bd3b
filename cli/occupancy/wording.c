#include "cli/occupancy/wording.h"

#include "base/escape.h"
#include "base/numbers.h"
#include "cli/occupancy/names.h"

Phrase capability_text(const WlArch *arch) {
    return phrase("%d.%d", arch->major, arch->minor);
}

Phrase card_text(const Card *gpu) {
    const Phrase capability = capability_text(&gpu->arch);
    const char *family = gpu->arch.is_estimated ? "estimated" : gpu->arch.family;
    return *gpu->name ? phrase("%s (compute capability %s, %s)", gpu->name, capability.text, family)
                      : phrase("compute capability %s (%s)", capability.text, family);
}

Phrase outcome_text(const Answer *answer) {
    return phrase("%s (%s)", counted(answer->result.blocks_per_sm, "block").text,
                  percent(answer->result.occupancy).text);
}

Phrase register_cap_text(const Answer *wanted) {
    const PtxKernel *declared = wanted->declared;
    if (declared && (declared->most_registers > 0 || declared_block(declared).count > 0)) {
        return phrase("__maxnreg__(%d)", wanted->kernel.registers);
    }
    if (declared_most_threads(declared) > 0) {
        return phrase("__launch_bounds__(%d, %d)", wanted->kernel.threads,
                      larger(wanted->result.blocks_per_sm, 1));
    }
    return phrase("-maxrregcount=%d", wanted->kernel.registers);
}

static void add_item(Phrase *list, Phrase item) {
    *list = phrase("%s%s%s", list->text, *list->text ? ", " : "", item.text);
}

Phrase declared_text(const PtxKernel *declared) {
    const Shape block = declared_block(declared);
    const Shape cluster = declared_cluster(declared);
    Phrase list = {""};
    if (block.count > 0) {
        add_item(&list, phrase("exactly %s threads per block", shape_text(block).text));
    } else if (declared_most_threads(declared) > 0) {
        add_item(&list,
                 phrase("at most %s per block", counted(declared->most_threads, "thread").text));
    }
    if (declared && declared->most_registers > 0) {
        add_item(&list, phrase("at most %d registers per thread", declared->most_registers));
    }
    if (is_clustered(declared)) {
        add_item(&list, cluster.count > 0
                            ? phrase("clusters of %s blocks", shape_text(cluster).text)
                            : phrase("clusters whose size the launch gives"));
    }
    return list;
}

Phrase limiters_text(const WlOccupancy *result, const char *separator) {
    Phrase names = {""};
    for (WlResource resource = 0; resource < WL_RESOURCE_COUNT; resource++) {
        if (wl_is_limiter(result, resource)) {
            names = phrase("%s%s%s", names.text, *names.text ? separator : "",
                           wl_resource_name(resource));
        }
    }
    return names;
}

const char *resource_words(WlResource resource) {
    return resource == WL_SHARED   ? "shared memory"
           : resource == WL_BLOCKS ? "block slots"
                                   : wl_resource_name(resource);
}

char *shown_name(const ReportedKernel *kernel) {
    Text name = {0};
    text_add_printable(&name, *kernel->name ? source_name(kernel) : "(unnamed)");
    return text_release(&name);
}
