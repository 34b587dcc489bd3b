// Every kernel of lab 19 is right at awkward lengths, with scores far from 0 and with masks.
// The CPU has no clusters, so long rows are tried only on a card: give the program any argument.
#include <cmath>

#include "../ptx/programs/support.cuh"
#include "kernels/softmax/1_five_kernels.cu"
#include "kernels/softmax/2_thread_per_row.cu"
#include "kernels/softmax/3_warp_per_row.cu"
#include "kernels/softmax/4_block_per_row.cu"
#include "kernels/softmax/5_online.cu"
#include "kernels/softmax/6_registers.cu"
#include "kernels/softmax/long_rows.cu"
#include "kernels/softmax/short_rows.cu"

// Rows lie around -200, 0 and 200 in turn. Odd rows have their first two thirds masked, which is
// all that some threads and warps see. The third is all masked.
static std::vector<float> hard_scores(int rows, int length) {
    std::vector<float> scores((size_t)rows * length);
    for (size_t i = 0; i < scores.size(); i++) {
        const int row = i / length, column = i % length;
        const bool is_masked = row == 2 || (row % 2 == 1 && column < length * 2 / 3);
        scores[i] = is_masked ? -INFINITY : 200 * (row % 3 - 1) + seeded_between(length, i, -4, 4);
    }
    return scores;
}

static bool is_softmax(const std::vector<float> &scores, const std::vector<float> &out, int length,
                       double tolerance, double slack) {
    for (size_t start = 0; start < scores.size(); start += length) {
        double sum = 0;
        for (int i = 0; i < length; i++) {
            sum += exp((double)scores[start + i]);
        }
        for (size_t i = start; i < start + length; i++) {
            const double right = exp((double)scores[i]) / sum;
            if (sum == 0 ? !std::isnan(out[i])
                         : !(fabs(out[i] - right) <= tolerance * right + slack)) {
                return false;
            }
        }
    }
    return true;
}

static void require(bool is_true, const char *what, int kernel, int length) {
    if (!is_true) {
        printf("wrong: %s, kernel %d, rows of %d\n", what, kernel + 1, length);
        exit(1);
    }
}

static void check(SoftmaxKernel kernel, int rows, int length) {
    const std::vector<float> scores = hard_scores(rows, length);
    const Softmax s = {upload(scores), upload(std::vector<float>(scores.size(), -1)), rows, length};
    const Launch launch = softmax_launch(kernel, s, upload(std::vector<float>(rows, NAN)));
    launch.start(&launch);
    require(is_softmax(scores, download(s.out, scores.size()), length, 1e-5, 0), "floats", kernel,
            length);
}

static void check_halves(int rows, int length) {
    std::vector<float> scores = hard_scores(rows, length), widened;
    std::vector<Half> halves;
    for (float &score : scores) {
        halves.push_back(half_of(score));
        score = float_of_half(halves.back());
    }
    Half *out = upload(std::vector<Half>(halves.size(), half_of(-1)));
    const Launch launch = softmax_halves_launch(upload(halves), out, rows, length);
    launch.start(&launch);
    for (const Half half : download(out, halves.size())) {
        widened.push_back(float_of_half(half));
    }
    require(is_softmax(scores, widened, length, 5e-4, 0x1p-25), "halves", SOFTMAX_REGISTERS,
            length);
}

int main(int argc, char **) {
    for (int step = 0; step < SOFTMAX_STEP_COUNT; step++) {
        for (const int length : {1, 7, 33, ROW_THREADS - 1, ROW_THREADS + 1, 2311}) {
            check((SoftmaxKernel)step, length < 32 ? SMALL_BLOCK + 1 : 6, length);
        }
    }
    // Each length at which the kernel or its team changes, and the one before.
    for (int length = 2; length <= LONGEST_FOR_BLOCK; length++) {
        const Team team = team_for(length), before = team_for(length - 1);
        if (length <= 40) {
            check(fastest_softmax(length, false), staged_rows(length) + 5, length);
        } else if (team.fours != before.fours ||
                   (length < 1100 && team.threads != before.threads)) {
            check(SOFTMAX_REGISTERS, 6, length - 1);
            check(SOFTMAX_REGISTERS, 6, length);
        }
    }
    for (const int length : {LONGEST_FOR_BLOCK - 1, +LONGEST_FOR_BLOCK, LONGEST_FOR_BLOCK + 1}) {
        check(fastest_softmax(length, false), 4, length);
    }
    for (const int length : {1, 7, 1027, 1028, +LONGEST_FOR_BLOCK}) {
        check_halves(6, length);
    }
    if (argc > 1) {
        for (const int length :
             {1, LONGEST_FOR_BLOCK + 1, 50257, LONGEST_FOR_CLUSTER - 1, +LONGEST_FOR_CLUSTER}) {
            check(SOFTMAX_LONG_ROWS, 6, length);
        }
    }
    return 0;
}
