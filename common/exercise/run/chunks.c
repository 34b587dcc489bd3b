// Tries a pipeline's kernel on one chunk after another. Each has buffers of its own, so a kernel
// that reaches into its neighbour's part is caught, though a real pipeline might let it pass.
#include "exercise/run/rules.h"
#include "gpu/pipeline.h"

bool blame_chunk(RunResult *result, const Problem *chunk) {
    const RunResult failure = *result;
    return chunk->size.width < result->size.width &&
           end_run_as(result, failure.stage, "in the chunk of %d that starts at element %d, %s",
                      chunk->size.width, chunk->first, failure.fault);
}

bool try_chunks(BackEnd *back_end, Size size) {
    const int32_t chunks = back_end->pipeline.chunks;
    RunResult *result = back_end->result;
    result->size = size;
    for (int32_t i = 0; i < chunks; i++) {
        const int32_t first = chunk_start(size.width, chunks, i);
        const int32_t count = chunk_start(size.width, chunks, i + 1) - first;
        Problem problem = fresh_problem(back_end->rules, (Size){count, 1});
        problem.first = first;
        if (count > 0 && !try_problem(back_end, &problem)) {
            return blame_chunk(result, &problem);
        }
    }
    return true;
}
