#include "exercise/run/on_cpu.h"

#include <unistd.h>

#include "exercise/run/cpu_back_end.h"

enum { PATIENCE = 20 };

void run_on_cpu(void *context) {
    CpuRun *run = context;
    alarm((unsigned)run->seconds * PATIENCE); // The budget should end it long before.
    run->result = (RunResult){RUN_RUNNING, run->rules->sizes[0]};
    CpuBackEnd cpu;
    if (open_cpu_back_end(run, &cpu) && try_small_sizes(&cpu.back_end) &&
        (run->is_before_gpu || try_timed_size(&cpu))) {
        run->result.stage = RUN_RIGHT;
    }
    close_cpu_back_end(&cpu);
}
