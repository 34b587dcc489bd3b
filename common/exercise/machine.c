#include "exercise/machine.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/children.h"
#include "base/memory.h"
#include "base/process.h"

enum { QUERY_SECONDS = 120 };

typedef struct {
    int32_t index;
    DeviceQuery query;
} Probe;

static void probe_device(void *context) {
    Probe *probe = context;
    alarm(QUERY_SECONDS);
    probe->query = query_device(probe->index);
}

// CUDA does not survive a fork, and every run of a kernel is one. So only a child may call it.
static DeviceQuery query_from_child(int32_t index) {
    Probe *probe = allocate_shared(sizeof *probe);
    *probe = (Probe){index,
                     {.status = DEVICE_BROKEN,
                      .problem = "the NVIDIA driver does not answer (does nvidia-smi run?)"}};
    Text ignored = {0};
    run_process(&(Process){.work = probe_device,
                           .context = probe,
                           .output = &ignored,
                           .collects_errors = true,
                           .limits = &(Limits){0}});
    text_free(&ignored);
    const DeviceQuery query = probe->query;
    free_shared(probe, sizeof *probe);
    return query;
}

int32_t capability_number(const WlArch *arch) {
    return arch->major * 10 + arch->minor;
}

// Returns why the card cannot be used, or NULL.
static char *take_card(Machine *machine) {
    const DeviceQuery query = query_from_child(machine->options.device_index);
    if (query.status == DEVICE_BAD_INDEX) {
        fail(STATUS_USAGE, "%s", query.problem);
    }
    if (query.status != DEVICE_READY) {
        return copy_string(query.problem);
    }
    const WlArch card = wl_arch_for_device(&query.device.sizes);
    const WlArch *wanted = machine->options.arch;
    if (wanted && capability_number(wanted) != capability_number(&card)) {
        return format_string("the card here is %d.%d, not what --cc says", card.major, card.minor);
    }
    if (nearest_target(&machine->toolkit, capability_number(&card)) == 0) {
        return format_string("this toolkit no longer compiles for the card here (%d.%d); CUDA 12 "
                             "does from 6.0 up",
                             card.major, card.minor);
    }
    machine->device = query.device;
    machine->arch = card;
    machine->sm_count = query.device.sm_count;
    return NULL;
}

Machine open_machine(const MachineOptions *options, const StandIn *stand_in) {
    Machine machine = {.options = *options,
                       .toolkit = find_toolkit(),
                       .stand_in = *stand_in,
                       .arch = stand_in->rates.arch,
                       .sm_count = stand_in->rates.sm_count};
    if (!machine.toolkit.nvcc) {
        machine.shortfall = copy_string(machine.toolkit.problem);
        return machine;
    }
    machine.shortfall = take_card(&machine);
    machine.level = machine.shortfall ? LEVEL_CPU : LEVEL_GPU;
    machine.target = nearest_target(&machine.toolkit, capability_number(&machine.arch));
    if (machine.level == LEVEL_CPU && machine.target != capability_number(&machine.arch)) {
        fail(STATUS_USAGE,
             "%s does not compile for %d.%d; `nvcc --list-gpu-code` lists what --cc may be",
             machine.toolkit.nvcc, machine.arch.major, machine.arch.minor);
    }
    return machine;
}

void close_machine(Machine *machine) {
    toolkit_free(&machine->toolkit);
    free(machine->shortfall);
}

char *describe_card(const Machine *machine) {
    const WlArch *arch = &machine->arch;
    return machine->level == LEVEL_GPU
               ? format_string("%s (compute capability %d.%d)", machine->device.name, arch->major,
                               arch->minor)
               : format_string("compute capability %d.%d", arch->major, arch->minor);
}
