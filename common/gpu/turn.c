// Lets the checks that run side by side take turns on a card, so that none disturbs another's
// timing and they need only one check's memory.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/fail.h"
#include "gpu/cuda_check.h"
#include "gpu/gpu.h"

void gpu_wait_for_turn(int32_t index) {
    // Under a scheduler every job's card is number 0, so the lock goes by the bus address. It is
    // not under TMPDIR, which such jobs do not share.
    char bus[32];
    CUDA_CHECK(cudaDeviceGetPCIBusId(bus, sizeof bus, index));
    char path[96];
    snprintf(path, sizeof path, "/tmp/warplab-%u-%s.lock", (unsigned)getuid(), bus);
    const int lock = open(path, O_RDWR | O_CREAT | O_NOFOLLOW, 0600);
    if (lock < 0 || flock(lock, LOCK_EX) != 0) {
        fail(STATUS_FAILED, "cannot lock %s (%s); remove it, or make /tmp writable", path,
             strerror(errno));
    }
}
