// Turns each lane's address into a place in the host's memory, or into a fault.
#include <inttypes.h>
#include <stdlib.h>

#include "ptx/checks/checks.h"

enum { MOST_STRAY_ACCESSES = 100000 };

// The variable, buffer or stack that an address lies in or near.
typedef struct {
    Space space;
    uint64_t start, bytes;
    uint8_t *data;
    size_t lane_stride;
    const char *name;  // NULL if there is nothing there.
    PtxBuffer *buffer; // In global memory.
} Region;

static uint32_t shared_bytes(const PtxRun *run, uint64_t variable) {
    return variable == DYNAMIC_SHARED ? (uint32_t)run->launch.dynamic_shared_bytes
                                      : run->module->shared[variable].bytes;
}

static Region shared_region(PtxRun *run, uint64_t address) {
    const uint64_t variable = (address - SHARED_WINDOW) / SHARED_STRETCH;
    if (variable < DYNAMIC_SHARED || variable >= run->module->shared_count) {
        return (Region){SHARED};
    }
    const uint32_t bytes = shared_bytes(run, variable);
    if (run->shared_start[variable] == 0) {
        if (bytes > SHARED_CAPACITY - run->shared_used) {
            return (Region){SHARED};
        }
        run->shared_start[variable] = run->shared_used + 1;
        run->shared_used += (bytes + WIDEST_ACCESS - 1) / WIDEST_ACCESS * WIDEST_ACCESS;
    }
    return (Region){SHARED, SHARED_WINDOW + variable * SHARED_STRETCH + SHARED_STRETCH / 2,
                    bytes,  run->shared + run->shared_start[variable] - 1,
                    0,      run->module->shared[variable].name};
}

static Region local_region(const Warp *warp, uint64_t address) {
    const PtxRun *run = warp->run;
    const size_t stride = run->local_bytes + run->call_bytes;
    if ((int32_t)address >= CALL_PARAMETERS) {
        return (Region){PARAMETER,
                        LOCAL_WINDOW + CALL_PARAMETERS,
                        warp->path->frame.call_end,
                        warp->stack + run->local_bytes,
                        stride,
                        "the parameters of its calls"};
    }
    return (Region){LOCAL,       LOCAL_WINDOW, warp->path->frame.local_end,
                    warp->stack, stride,       "its local memory"};
}

static Region region_near(Warp *warp, uint64_t address) {
    PtxRun *run = warp->run;
    const uint64_t window = (address + (1ULL << 39)) >> 40 << 40;
    if (window == SHARED_WINDOW) {
        return shared_region(run, address);
    }
    if (window == LOCAL_WINDOW) {
        return local_region(warp, address);
    }
    PtxBuffer *buffer = window == KERNEL_PARAMETER_WINDOW
                            ? &run->parameters
                            : ptx_buffer_near(run->launch.memory, address);
    const Space space = buffer == &run->parameters      ? PARAMETER
                        : buffer && buffer->is_constant ? CONSTANT
                                                        : GLOBAL;
    return buffer ? (Region){space, buffer->address, buffer->bytes, buffer->data,
                             0,     buffer->name,    buffer}
                  : (Region){GLOBAL};
}

void add_shared_place(const PtxRun *run, uint64_t address, Text *words) {
    const uint64_t variable = (address - SHARED_WINDOW) / SHARED_STRETCH;
    text_printf(words, "byte %" PRIu64 " of %s", address % SHARED_STRETCH - SHARED_STRETCH / 2,
                run->module->shared[variable].name);
}

static void report_stray(Warp *warp, const Access *access, const Region *region, uint32_t lane) {
    PtxRun *run = warp->run;
    const uint32_t line = line_of(warp, access->op);
    const uint32_t thread = thread_of(warp, lane);
    const char *verb = access->use == READS ? "reads" : "writes";
    const char *space = region->space == SHARED ? " in shared memory" : "";
    const int64_t offset = (int64_t)(access->address[lane] - region->start);
    const int64_t bytes = access->bytes;
    // A GPU notices only what leaves its pages, which are far larger than most buffers.
    if (!run->error && (!region->name || access->address[lane] % access->bytes != 0)) {
        run->error = region->name ? PTX_MISALIGNED_ADDRESS : PTX_ILLEGAL_ADDRESS;
    }
    if (!region->name) {
        add_fault(run, PTX_OUT_OF_BOUNDS, line, 0, thread, "%s %s", verb,
                  region->space == SHARED ? "far outside its shared memory"
                  : access->address[lane] < PTX_PAGE_BYTES
                      ? "through a null pointer"
                      : "where the GPU has no memory, perhaps through a host pointer or one that "
                        "was freed");
    } else if (offset < 0 || offset > (int64_t)region->bytes - bytes) {
        add_fault(run, PTX_OUT_OF_BOUNDS, line, 0, thread,
                  "%s element %" PRId64 " of %s%s, whose length is %" PRId64
                  " (in elements of %" PRId64 " bytes)",
                  verb, (offset < 0 ? offset - bytes + 1 : offset) / bytes, region->name, space,
                  (int64_t)region->bytes / bytes, bytes);
    } else if (access->address[lane] % access->bytes != 0) {
        add_fault(run, PTX_MISALIGNED, line, 0, thread,
                  "%s %" PRId64 " bytes at byte %" PRId64
                  " of %s%s, which is not a multiple of %" PRId64,
                  verb, bytes, offset, region->name, space, bytes);
    } else {
        add_fault(run, PTX_OUT_OF_BOUNDS, line, 0, thread, "writes to %s, which is read-only",
                  region->name);
    }
    // It may be searching for a value that it will never find.
    if (++run->stray_accesses > MOST_STRAY_ACCESSES) {
        run->has_ended = warp->must_choose = true;
    }
}

VECTORIZED static void find_addresses(const Warp *warp, Access *access) {
    const Operand base = access->op->sources[access->source];
    const Row *rows = rows_of(warp, base);
    const uint32_t offset = (uint32_t)access->op->offsets[access->source];
    uint64_t *restrict address = access->address;
    if (access->space == SHARED || access->space == LOCAL) {
        const uint64_t window = access->space == SHARED ? SHARED_WINDOW : LOCAL_WINDOW;
        const uint32_t bias = access->space == LOCAL ? 1U << 31 : 0; // A local one can be negative.
        EACH_LANE (l) {
            address[l] = window - bias + (rows->lane[l] + offset + bias);
        }
    } else {
        EACH_LANE (l) {
            address[l] = get_u64(rows, l) + (uint64_t)(int32_t)offset;
        }
    }
    const uint64_t first = address[first_lane(access->mask)];
    EACH_ACTIVE_LANE (l, ~access->mask) {
        address[l] = first;
    }
}

// Nearly always every lane is aligned and inside one region, which can be seen for all at once.
VECTORIZED static bool locate_all_in(const Region *region, Access *access) {
    const uint64_t last = region->bytes - access->bytes;
    const uint64_t start = region->start;
    uint64_t beyond = 0;
    uint64_t bits = 0;
    EACH_LANE (l) {
        beyond |= (access->address[l] - start) | (last - (access->address[l] - start));
        bits |= access->address[l];
    }
    if (beyond >> 63 || bits & (access->bytes - 1)) {
        return false;
    }
    uint8_t *const data = region->data;
    const uint32_t stride = (uint32_t)region->lane_stride;
    EACH_LANE (l) {
        access->data[l] = data + (access->address[l] - start + (size_t)(l * stride));
    }
    return true;
}

static bool allows(const Region *region, Use use) {
    return region->name && (use == READS || !region->buffer || !region->buffer->is_read_only);
}

static void fill_pages(const Warp *warp, const Region *region, const Access *access,
                       uint32_t mask) {
    const PtxWatcher *watcher = &warp->run->launch.watcher;
    if (watcher->call && region->space < PARAMETER && region->buffer) {
        watcher->call(watcher->context,
                      &(PtxGlobalAccess){region->buffer, access->address, mask, access->bytes,
                                         access->use != READS, access->use > WRITES,
                                         warp->run->module->lines[line_of(warp, access->op)]});
    }
    EACH_ACTIVE_LANE (l, access->use != READS && region->buffer ? mask : 0) {
        ptx_mark_written(region->buffer, access->address[l] - region->start, access->bytes);
    }
    EACH_ACTIVE_LANE (l, region->buffer && region->buffer->fill ? mask : 0) {
        ptx_fill_page(region->buffer, access->address[l] - region->start);
    }
}

static void locate_one_by_one(Warp *warp, Access *access, uint32_t *lanes_in) {
    *warp->run->launch.budget -= SLOW_COST;
    EACH_ACTIVE_LANE (l, access->mask) {
        const Region region = region_near(warp, access->address[l]);
        const uint64_t offset = access->address[l] - region.start;
        if (allows(&region, access->use) && offset < region.bytes &&
            access->bytes <= region.bytes - offset && access->address[l] % access->bytes == 0) {
            access->data[l] = region.data + offset + l * region.lane_stride;
            lanes_in[region.space] |= 1U << l;
            fill_pages(warp, &region, access, 1U << l);
        } else {
            access->data[l] = access->nowhere;
            report_stray(warp, access, &region, l);
        }
    }
}

void locate(Warp *warp, Access *access) {
    PtxRun *run = warp->run;
    *run->launch.budget -= MEMORY_COST;
    memset(access->nowhere, 0, sizeof access->nowhere);
    find_addresses(warp, access);
    uint32_t lanes_in[PARAMETER + 1] = {0};
    const Region region = region_near(warp, access->address[0]);
    if (allows(&region, access->use) && locate_all_in(&region, access)) {
        lanes_in[region.space] = access->mask;
        fill_pages(warp, &region, access, access->mask);
    } else {
        locate_one_by_one(warp, access, lanes_in);
    }
    EACH_ACTIVE_LANE (l, ~access->mask) {
        access->data[l] = access->nowhere;
    }
    access->shared_lanes = lanes_in[SHARED];
    for (Space space = GLOBAL; run->patterns && space < PARAMETER; space++) {
        if (lanes_in[space]) {
            count_access(warp, access, space, lanes_in[space]);
        }
    }
}
