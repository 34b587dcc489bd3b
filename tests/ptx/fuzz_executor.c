// Reads any text as PTX and runs its kernel, which must stay within its memory and its budget.
#include <stdlib.h>
#include <string.h>

#include "ptx/launch.h"
#include "ptx/outline.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The first parameters get the address of a buffer, or now and then a texture of it.
static void run(const PtxKernel *kernel, PtxMemory *memory, size_t size) {
    PtxBuffer *buffer = ptx_allocate(memory, 4096, "data");
    if (buffer && size % 3 == 0) {
        ptx_mark_unwritten(buffer);
    }
    const PtxTexture texture = {buffer ? buffer->address : 0, {8, 8, 2}, 32, 1, 4, PTX_FLOAT,
                                .is_filtered = true};
    const uint64_t first = size % 8 ? texture.address : ptx_add_texture(memory, &texture);
    const void *const arguments[] = {&first, &texture.address, &size};
    const size_t bytes[] = {8, 8, 4, 0};
    PtxFaults faults = {0};
    PtxCounts counts = ptx_new_counts(kernel->module);
    Text printed = {0};
    const PtxLaunch launch = {.kernel = kernel,
                              .memory = memory,
                              .grid = {size % 5 ? 3 : 40, 1, 1},
                              .block = {35, 2, 1},
                              .dynamic_shared_bytes = 512,
                              .arguments = arguments,
                              .argument_bytes = bytes,
                              .sm_count = 2,
                              .blocks_per_sm = 1,
                              .is_cooperative = size % 2,
                              .faults = &faults,
                              .may_have_uniform_input = size % 7 != 0,
                              .printed = &printed,
                              .most_printed = 4096,
                              .counts = &counts};
    const PtxLimits limits = {.whole = 10000,
                              .sample = 2000,
                              .block = 15000,
                              .most = 20000,
                              .workers = size % 7 ? 1 : 2,
                              .draft_work = 50};
    ptx_run(&launch, &limits);

    PtxKernel *outline = ptx_outline(kernel);
    PtxLaunch outlined = launch;
    outlined.kernel = outline;
    outlined.checks_only_bounds = true;
    ptx_run(&outlined, &limits);
    ptx_outline_free(outline);
    ptx_counts_free(&counts);
    text_free(&printed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = format_string("%.*s", (int)size, (const char *)data);
    PtxMemory memory = {.most_bytes = 1 << 20};
    PtxProblem problem = {0};
    PtxModule *module = ptx_read(text, &memory, &(Strings){0}, &problem);
    if (!module && problem.words.length == 0) {
        abort();
    }
    for (const char *at = module ? strstr(text, ".entry ") : NULL; at;
         at = strstr(at + 1, ".entry ")) {
        char *name = format_string("%.*s", (int)strcspn(at + 7, "("), at + 7);
        const PtxKernel *kernel = ptx_find_kernel(module, name);
        if (kernel) {
            run(kernel, &memory, size);
        }
        free(name);
    }
    ptx_module_free(module);
    ptx_memory_free(&memory);
    text_free(&problem.words);
    free(text);
    return 0;
}
