#include "exercise/run/on_cpu.h"

#include <unistd.h>

#include "base/numbers.h"
#include "exercise/run/cpu_back_end.h"

// The counts are of blocks from all over the grid: this many, or as many as this much work allows.
enum { COUNTED_BLOCKS = 8, COUNTING_WORK = 1500000, MOST_COMPARED = 2048 };

enum { PATIENCE = 20, MOST_PARTIALS = 1 << 18 };

// Counts the outputs that have been written, and keeps an even choice of them.
static uint64_t find_written(const PtxBuffer *output, size_t *indices, Word *values) {
    const Word *all = (const Word *)output->data;
    const size_t page_words = PTX_PAGE_BYTES / sizeof(Word);
    const uint32_t seed = fresh_seed();
    uint64_t count = 0;
    for (size_t i = 0; i < output->bytes / sizeof(Word); i++) {
        if (!output->is_filled[i / page_words]) {
            i += page_words - 1;
        } else if (!is_poison(all[i])) {
            const size_t place = count < MOST_COMPARED ? count : seeded_bits(seed, i) % (count + 1);
            if (place < MOST_COMPARED) {
                indices[place] = i;
                values[place] = all[i];
            }
            count++;
        }
    }
    return count;
}

// They are always the same blocks, so that a kernel gets the same verdict every time. A long block
// may be cut short, since the counts are taken per output that was written.
static void run_some_blocks(CpuBackEnd *cpu, const PtxLaunch *launch, int64_t work) {
    const uint64_t blocks = ptx_block_count(launch);
    const uint64_t chosen = blocks < COUNTED_BLOCKS ? blocks : COUNTED_BLOCKS;
    PtxRun *run = ptx_start(launch);
    cpu->budget = work;
    for (uint64_t i = 0; i < chosen && cpu->budget > work / 2 && cpu->faults.count == 0; i++) {
        const uint64_t part = (i + chosen / 2) % chosen; // The middle first: edges are unusual.
        ptx_run_block(run, part * blocks / chosen + seeded_bits(0, i) % (blocks / chosen));
    }
    ptx_finish(run);
}

// Returns false if the run has ended. With too little `work`, the counts have no outputs.
static bool count_with(CpuBackEnd *cpu, int64_t work, bool may_run_out, Counted *counted) {
    const Checker *rules = cpu->run->rules;
    Problem problem = fresh_problem(rules, rules->timed_size);
    problem.seeds[0] = rules->first_input_steers ? 0 : problem.seeds[0];
    PtxLaunch launch;
    if (!prepare_launch(cpu, &problem, &launch)) {
        return true; // Its output is still right, and only its speed is unknown.
    }
    PtxCounts counts = ptx_new_counts(cpu->module);
    launch.counts = &counts;
    launch.counts_waits = true;
    run_some_blocks(cpu, &launch, work);
    size_t indices[MOST_COMPARED];
    Word values[MOST_COMPARED];
    const uint64_t written = find_written(cpu->buffers[cpu->buffer_count - 1], indices, values);
    const bool is_cut_short = cpu->faults.count > 0 && cpu->faults.items[0].kind == PTX_ENDLESS;
    cpu->faults.count = is_cut_short && (may_run_out || written > 0) ? 0 : cpu->faults.count;
    // Blocks that do each other's work get no credit for it.
    const uint64_t share =
        rules->layout(problem.size).outputs * counts.blocks / ptx_block_count(&launch) + 1;
    const bool is_unsure = is_cut_short && may_run_out && written > share;
    *counted = summarize_counts(cpu->module, &counts,
                                is_unsure         ? 0
                                : written < share ? written
                                                  : share);
    ptx_counts_free(&counts);

    // An output may be a sum that other blocks, or the rest of this one, would still add to.
    const bool may_be_partial = is_cut_short || counted->atomics > 0;
    return is_faultless(cpu) &&
           (may_be_partial || outputs_are_right(&cpu->back_end, &problem, values, indices,
                                                written < MOST_COMPARED ? written : MOST_COMPARED));
}

// A few blocks prove nothing about a common result. So a card of one SM does its share of the timed
// width, in full: each block has as much to do as at the timed size, and the result can be checked.
static bool count_one_sm(CpuBackEnd *cpu, Counted *counted) {
    const Checker *rules = cpu->run->rules;
    Size size = rules->timed_size;
    size.width = divide_up(size.width, cpu->sm_count);
    PtxCounts counts = ptx_new_counts(cpu->module);
    cpu->sm_count = 1;
    cpu->counts = &counts;
    const bool is_right = try_size(&cpu->back_end, size);
    cpu->counts = NULL;
    *counted = summarize_counts(cpu->module, &counts, area_of(rules->layout(size).covered));
    counted->is_per_element = true;
    ptx_counts_free(&counts);
    return is_right;
}

// The small sizes may all leave the second launch less than a tile, where the timed size does not.
static bool try_timed_second_launch(CpuBackEnd *cpu) {
    const Checker *rules = cpu->run->rules;
    const size_t partials = area_of(
        grid_of(&cpu->run->launch, rules->layout(rules->timed_size).covered, cpu->run->sm_count));
    cpu->is_lone_block = true;
    if (try_size(&cpu->back_end,
                 (Size){partials < MOST_PARTIALS ? (int32_t)partials : MOST_PARTIALS, 1})) {
        return true;
    }
    const RunResult failure = *cpu->back_end.result;
    return end_run_as(cpu->back_end.result, failure.stage,
                      "which the timed size leaves to the second launch's single block, %s",
                      failure.fault);
}

static bool count_timed_size(CpuBackEnd *cpu, CpuRun *run) {
    if (has_common_result(run->rules)) {
        return count_one_sm(cpu, &run->counted) &&
               (!run->rules->has_second_launch || try_timed_second_launch(cpu));
    }
    run->result.size = run->rules->timed_size;
    return count_with(cpu, COUNTING_WORK, true, &run->counted) &&
           (run->counted.outputs > 0 ||
            count_with(cpu, (int64_t)run->seconds * WORK_PER_SECOND, false, &run->counted));
}

void run_on_cpu(void *context) {
    CpuRun *run = context;
    alarm((unsigned)run->seconds * PATIENCE); // The budget should end it long before.
    run->result = (RunResult){RUN_RUNNING, run->rules->sizes[0]};
    CpuBackEnd cpu;
    if (open_cpu_back_end(run, &cpu) && try_small_sizes(&cpu.back_end) &&
        (run->is_before_gpu || count_timed_size(&cpu, run))) {
        run->result.stage = RUN_RIGHT;
    }
    close_cpu_back_end(&cpu);
}
