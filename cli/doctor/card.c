// The card, its driver, and whether this build can use the two.
#include <string.h>

#include "cli/doctor/diagnosis.h"

enum { ENOUGH_FREE_MIB = 1536 }; // What a 2 GB card has left once CUDA has started on it.

// nvidia-smi can see a card that this program cannot.
static const char *listed_card(const Survey *survey) {
    const char *line = text_string(&survey->nvidia_smi.output);
    return survey->nvidia_smi.has_worked && strstr(line, ", ") ? line : NULL;
}

static Diagnosis diagnose_ready_card(const Survey *survey) {
    const Device *device = &survey->query.device;
    const Probe *probe = &survey->probe;
    Diagnosis card =
        diagnosis_of(HEALTH_GOOD, NULL, "%s, compute capability %d.%d, %d SMs", device->name,
                     device->sizes.major, device->sizes.minor, device->sm_count);
    if (wl_arch_for_device(&device->sizes).is_estimated) {
        text_add(&card.found, ", newer than the model (predictions are marked as estimated)");
    }
    if (probe->outcome == PROBE_FAILED) {
        text_printf(&card.found, "; it cannot be used: %s", probe->error);
        card.health = HEALTH_FAULT;
    } else if (!probe->error) {
        text_printf(&card.found, ", %d MiB free", probe->free_mib);
        card.health = probe->free_mib < ENOUGH_FREE_MIB ? HEALTH_GAP : HEALTH_GOOD;
    }
    if (card.health != HEALTH_GOOD) {
        card.cure = "The labs want an idle card with 2 GB. nvidia-smi lists what uses this one; "
                    "stop that, or choose another card with --device.";
    }
    return card;
}

Diagnosis diagnose_gpu(const Survey *survey) {
    const DeviceStatus status = survey->query.status;
    const char *listed = listed_card(survey);
    if (status == DEVICE_READY) {
        return diagnose_ready_card(survey);
    }
    if (listed && status == DEVICE_NONE) {
        return diagnosis_of(HEALTH_FAULT,
                            "See whether CUDA_VISIBLE_DEVICES hides it, or LD_LIBRARY_PATH has "
                            "the toolkit's stubs folder. On a cluster, ask for a GPU in the job.",
                            "nvidia-smi lists %.*s, but CUDA finds no card",
                            (int)strcspn(listed, ","), listed);
    }
    if (listed) {
        return diagnosis_of(HEALTH_UNKNOWN, NULL, "%.*s, says nvidia-smi; it could not be tried",
                            (int)strcspn(listed, ","), listed);
    }
    return diagnosis_of(HEALTH_GAP,
                        "The labs replay recordings without one. To measure, use a machine with "
                        "an NVIDIA card; docs/other-machines.md has Colab, WSL2 and clusters.",
                        "none found");
}

static Diagnosis diagnose_missing_driver(const Survey *survey) {
    const char *said = text_string(&survey->nvidia_smi.output);
    const char *cure =
        is_wsl(survey)
            ? "If there is an NVIDIA card, install its driver in Windows, never inside WSL2."
            : "If there is an NVIDIA card, install your distribution's driver for it and reboot. "
              "A container needs the card passed in, as by `docker run --gpus all`.";
    return survey->nvidia_smi.is_installed
               ? diagnosis_of(HEALTH_GAP, cure, "nvidia-smi says: %.*s", line_length(said), said)
               : diagnosis_of(HEALTH_GAP, cure, "none found");
}

Diagnosis diagnose_driver(const Survey *survey) {
    const DeviceQuery *query = &survey->query;
    const int32_t cuda = query->device.driver;
    const char *listed = listed_card(survey);
    if (query->status == DEVICE_DRIVER_TOO_OLD || query->status == DEVICE_BROKEN) {
        return diagnosis_of(HEALTH_FAULT, NULL, "%s", query->problem);
    }
    if (!listed && cuda == 0) {
        return diagnose_missing_driver(survey);
    }
    const char *version = listed ? strstr(listed, ", ") + strlen(", ") : "installed";
    Diagnosis driver = diagnosis_of(HEALTH_GOOD, NULL, "%.*s", line_length(version), version);
    if (cuda > 0) {
        text_printf(&driver.found, ", for CUDA up to %d.%d", cuda / 1000, cuda % 1000 / 10);
    }
    return driver;
}

Diagnosis diagnose_build(const Survey *survey) {
    if (survey->query.status == DEVICE_NOT_BUILT) {
        return diagnosis_of(
            listed_card(survey) ? HEALTH_FAULT : HEALTH_GAP,
            "`./warplab run` builds the kernels once there are a card and a toolkit "
            "for it, unless the build folder has -DWARPLAB_CUDA=OFF. An installed "
            "warplab must be built with the toolkit.",
            "made without CUDA, so it can only replay");
    }
    const int32_t cuda = survey->query.device.toolkit;
    const Probe *probe = &survey->probe;
    Diagnosis build = diagnosis_of(HEALTH_UNKNOWN, NULL, "CUDA %d.%d, for %s; ", cuda / 1000,
                                   cuda % 1000 / 10, survey->architectures);
    if (survey->query.status != DEVICE_READY || probe->outcome == PROBE_FAILED) {
        text_add(&build.found, "there is no card to try it on");
    } else if (probe->outcome == PROBE_MACHINE_CODE) {
        text_printf(&build.found, "this card runs its sm_%d machine code", probe->compiled_for);
        build.health = HEALTH_GOOD;
    } else if (probe->outcome == PROBE_FROM_PTX) {
        text_printf(&build.found, "the driver compiles its compute_%d PTX for this card",
                    probe->compiled_for);
        build.health = HEALTH_GAP;
        build.cure = "That works, but each lab's first start is slow. For machine code, delete the "
                     "build folder and build here, with a toolkit that knows this card.";
    } else if (probe->outcome == PROBE_PTX_TOO_NEW) {
        text_add(&build.found, "it has only PTX for this card, too new for the driver");
        build.health = HEALTH_FAULT;
        build.cure = "Update the driver, or delete the build folder and build on this machine.";
    } else {
        text_add(&build.found, "it has no code for this card");
        build.health = HEALTH_FAULT;
        build.cure = "Delete the build folder and build on this machine. A card older than "
                     "compute capability 7.5 needs CUDA 12, and warplab needs 6.0 or newer.";
    }
    return build;
}
