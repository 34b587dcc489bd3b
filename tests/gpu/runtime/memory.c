// The card's memory: a budget, and address space whose pages cost nothing until they are touched.
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/fail.h"
#include "stand_in.h"

enum { PAGE_BYTES = 2 << 20, MOST_SET_BYTES = 64 << 10, MOST_VARIABLE_BYTES = 64 << 10 };
enum { MOST_COPIED_BYTES = 1 << 20 };

static PtxMemory memory;
static size_t local_reserve, peak_bytes;

bool stand_in_moves_data;

PtxMemory *sim_lock(void) {
    const char *mib = getenv("STAND_IN_FREE_MIB");
    memory.most_bytes = (mib ? strtoul(mib, NULL, 10) : 1536) << 20;
    return &memory;
}

void sim_unlock(void) {}

static size_t in_pages(size_t bytes) {
    return (bytes + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
}

static bool take(size_t bytes) {
    if (bytes > sim_lock()->most_bytes - memory.used_bytes) {
        note("stand-in: %zu MiB wanted, with %zu in use", bytes >> 20, memory.used_bytes >> 20);
        return false;
    }
    memory.used_bytes += bytes;
    peak_bytes = memory.used_bytes > peak_bytes ? memory.used_bytes : peak_bytes;
    return true;
}

size_t stand_in_peak_bytes(void) {
    return peak_bytes;
}

// The reserve grows to suit the hungriest kernel so far, and is never given back.
bool stand_in_reserve_local(size_t bytes_per_thread) {
    const size_t wanted = in_pages(bytes_per_thread * stand_in_card()->sm_count *
                                   sim_card()->arch.max_warps_per_sm * WL_WARP_SIZE);
    if (wanted > local_reserve && !take(wanted - local_reserve)) {
        return false;
    }
    local_reserve = wanted > local_reserve ? wanted : local_reserve;
    return true;
}

// The host can use the card's memory directly, which lets a test act out a kernel.
PtxBuffer *sim_allocate(const char *call, size_t bytes, SimStream *stream) {
    void *data = take(in_pages(bytes)) ? mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
                                       : MAP_FAILED;
    PtxBuffer *buffer = data == MAP_FAILED ? NULL : sim_share(call, data, bytes);
    if (buffer) {
        buffer->fill_context = &memory; // That marks it as the card's.
    }
    return buffer;
}

PtxBuffer *sim_share(const char *call, void *data, size_t bytes) {
    return ptx_borrow(&memory, data, bytes, call);
}

void sim_release(const char *call, PtxBuffer *buffer, SimStream *stream) {
    if (buffer->fill_context) {
        munmap(buffer->data, buffer->bytes);
        memory.used_bytes -= in_pages(buffer->bytes);
    }
    ptx_release(&memory, buffer);
}

// No kernel will read its variables, so they can all be one.
PtxBuffer *sim_find_variable(size_t module, const char *name) {
    static char bytes[MOST_VARIABLE_BYTES];
    return sim_share(name, bytes, sizeof bytes);
}

PtxBuffer *sim_share_variable(PtxBuffer *variable) {
    return variable;
}

// A lab sets and copies gigabytes that nothing reads. The stand-in has checked their bounds, so
// those are left out.
void sim_copy(const SimCopy *copy) {
    char *to = (char *)(uintptr_t)copy->to.address; // NOLINT(performance-no-int-to-ptr)
    const char *from =
        (const char *)(uintptr_t)copy->from.address; // NOLINT(performance-no-int-to-ptr)
    if (!from) {
        memset(to, copy->value, copy->width <= MOST_SET_BYTES ? copy->width : 0);
    } else if (copy->height == 1 &&
               ((!copy->is_async && copy->width <= MOST_COPIED_BYTES) || stand_in_moves_data)) {
        memcpy(to, from, copy->width);
    }
}
