// Puts each question to the model.
#ifndef WARPLAB_CLI_OCCUPANCY_ANSWERS_H
#define WARPLAB_CLI_OCCUPANCY_ANSWERS_H

#include "cli/occupancy/questions.h"
#include "exercise/launch_rules.h"

typedef struct {
    const Request *request;
    const ReportedKernel *reported; // NULL when the options describe the kernel.
    const PtxKernel *declared;      // NULL without a source file.
    Card gpu;
    WlKernel kernel; // Without --threads, at its best block size.
    Shape block;     // With an x of 0 where only its count is known.
    Shape grid;
    WlOccupancy result; // A breach leaves it no blocks, though its `fit` is the model's alone.
    Breach block_breach, grid_breach;
} Answer;

// Answers are worked out one at a time, so that a huge report needs no second list.
size_t answer_count(const Questions *questions);
Answer answer_at(const Questions *questions, size_t index);

// Works out the result and the breaches from the fields above them. `grid` may be all zero.
void judge_launch(Answer *answer, Shape grid);
bool can_launch(const Answer *answer);

// The same question about a changed kernel, with no grid, and a block of no particular shape.
Answer answer_for(const Answer *answer, WlKernel kernel);
Answer answer_for_threads(const Answer *answer, int32_t threads);

// Both keep within what the kernel declares.
int32_t best_block(const Answer *answer, const WlKernel *kernel); // Never 0, even if none fits.
int32_t largest_block(const Answer *answer);                      // 0 if none fits.

// Whether blocks of `threads` are whole warps or this answer's own, would fit, and would keep as
// many warps resident as it does.
bool is_as_good(const Answer *answer, int32_t threads);

// Whether the kernel has dynamic shared memory whose size nobody gave.
bool lacks_dynamic_size(const Answer *answer);

// Static plus dynamic.
int64_t asked_smem(const WlKernel *kernel);

// Sets that sum. What is over the static limit, or was dynamic already, is dynamic.
WlKernel with_smem(const WlArch *arch, WlKernel kernel, int32_t bytes);

// "fits", or why not.
const char *fit_text(const Answer *answer);
LaunchError launch_error(const Answer *answer);

#endif
