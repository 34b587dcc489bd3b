// Lab 14: a sum need only read its array, and each step takes away some of what else it does.
#include "lab.h"

#include "lab/counters.h"
#include "lab/predict.h"

enum { MOST_VALUES = 16 };

// Powers of three, so that no length is a multiple of a block, or even of a float4.
enum { SHORTEST = 729, QUICK_LENGTH = 19683, LONGEST = 129140163 };

static void add_sum(Run *run, const TableSpec *table, int32_t step, int32_t values,
                    int32_t length) {
    const SumShape shape = sum_shape(step, knob(run, "threads"), values);
    SumRow *row = add_row(run, table);
    row->step = step;
    row->threads = shape.threads;
    row->values_per_thread = shape.values;
    row->length_floats = length;
}

static void plan(Run *run) {
    const int32_t length = unless_quick(run, knob(run, "length"), QUICK_LENGTH);
    for (int32_t step = 0; step < SUM_STEP_COUNT; step++) {
        add_sum(run, &step_table, step, MOST_VALUES, length);
    }
    const int32_t values[] = {VALUES_PER_THREAD(AS_LIST_ITEM)};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        add_sum(run, &values_table, SUM_MANY_LOADS, values[i], length);
    }
    for (int32_t floats = SHORTEST; floats <= unless_quick(run, LONGEST, QUICK_LENGTH);
         floats *= 3) {
        add_sum(run, &length_table, SUM_ONE_LAUNCH, MOST_VALUES, floats);
    }
    const int32_t side = cached_image_side(run);
    for (int32_t scan = 0; scan < SCAN_FORM_COUNT; scan++) {
        ScanRow *row = add_row(run, &scan_table);
        row->scan = scan;
        row->threads = knob(run, "threads");
        row->length_floats = unless_quick(run, side * side, QUICK_LENGTH);
        row->repeats = cached_image_repeats(run);
    }
}

// Step 6 loads whole tiles as float4s, and only the rest of the array a float per lane.
static double sectors_per_request(const SumRow *row) {
    const double floats = recorded(row->length_floats);
    const double wide = row->step == SUM_WIDE_LOADS ? floor(floats / WIDE_TILE) * WIDE_TILE : 0;
    return ceil(floats * sizeof(float) / WL_SECTOR_BYTES) /
           (wide / 4 / WL_WARP_SIZE + ceil((floats - wide) / WL_WARP_SIZE));
}

static void predict(Run *run) {
    EACH_ROW (SumRow, row, run, step_table) {
        predict_sum(run, row);
        if (row->step == SUM_INTERLEAVED || row->step == SUM_WIDE_LOADS) {
            const WlKernel kernel = describe_kernel(&row->facts, row->threads, 0);
            predict_counter(run, COUNTER_SECTORS, sectors_per_request(row), "%s",
                            step_names[row->step]);
            predict_counter(run, COUNTER_OCCUPANCY_PCT, predict_occupancy_pct(run, kernel), "%s",
                            step_names[row->step]);
        }
    }
    EACH_ROW (SumRow, row, run, values_table) {
        predict_sum(run, row);
    }
    EACH_ROW (SumRow, row, run, length_table) {
        predict_sum(run, row);
    }
    EACH_ROW (ScanRow, row, run, scan_table) {
        predict_scan(run, row);
    }
}

// How many times as long the row with one value of a setting takes as the row with another.
static double time_ratio(Rows rows, const char *setting, int32_t slow, int32_t fast,
                         const char *column) {
    return last_of(where(rows, setting, slow), column) /
           last_of(where(rows, setting, fast), column);
}

static void judge_ladder(Run *run) {
    const Rows steps = rows_of(run, &step_table);
    const double gain = time_ratio(steps, "step", SUM_INTERLEAVED, SUM_ONE_LAUNCH, "measured_ms");
    const double read_pct = 100 * last_of(where(steps, "step", SUM_ONE_LAUNCH), "measured_gb_s") /
                            run->ceilings.read_gb_s;
    claim_at_least(run, "shuffle_speedup", "Shuffles are faster than a tree of interleaved pairs",
                   time_ratio(steps, "step", SUM_INTERLEAVED, SUM_SHUFFLES, "measured_ms"), 1.5,
                   "x as fast");
    claim_at_least(run, "ladder_speedup", "The last step is far faster than the first", gain, 2,
                   "x as fast");
    claim_at_least(run, "read_rate", "The whole sum takes little longer than reading the array",
                   read_pct, 85, "% of the ceiling");
    set_finding(run, &step_table,
                "The last step is %.1fx as fast as the first, at %.0f%% of the read ceiling", gain,
                read_pct);
}

static void judge_values(Run *run) {
    const Rows rows = rows_of(run, &values_table);
    const double gain = time_ratio(rows, "values_per_thread", 1, MOST_VALUES, "measured_ms");
    claim_at_least(run, "values_speedup", "Many values per thread are faster than one", gain, 1.2,
                   "x as fast");
    expect_last_claim(run, time_ratio(rows, "values_per_thread", 1, MOST_VALUES, "predicted_ms"),
                      "its DRAM is so slow that one value per thread nearly keeps it busy");
    set_finding(run, &values_table, "%d values per thread are %.1fx as fast as one", MOST_VALUES,
                gain);
}

static double cub_lead(Rows row) {
    return last_of(row, "cub_ms") / last_of(row, "measured_ms");
}

// CUB is optional, but a claim about every length needs every length.
static void judge_lengths(Run *run) {
    const Rows top = where(rows_of(run, &step_table), "step", SUM_ONE_LAUNCH);
    const Rows lengths = rows_of(run, &length_table);
    const int32_t longest = unless_quick(run, LONGEST, QUICK_LENGTH);
    double least_lead = INFINITY;
    for (int32_t floats = SHORTEST; floats <= longest; floats *= 3) {
        least_lead = lesser(least_lead, cub_lead(where(lengths, "length_floats", floats)));
    }
    if (has_any(top, "cub_ms") || has_any(lengths, "cub_ms")) {
        claim_at_least(run, "cub_lead", "The last step keeps up with CUB", cub_lead(top), 0.95,
                       "x as fast");
        claim_at_least(run, "least_cub_lead", "It is never far behind CUB, whatever the length",
                       least_lead, 0.85, "x as fast at worst");
    }
    set_finding(run, &length_table,
                "The shortest sum takes %.1f microseconds, and the longest %.1f",
                1000 * last_of(where(lengths, "length_floats", SHORTEST), "measured_ms"),
                1000 * last_of(where(lengths, "length_floats", longest), "measured_ms"));
}

static void judge_scans(Run *run) {
    const Rows scans = rows_of(run, &scan_table);
    const double loss = time_ratio(scans, "scan", SCAN_BRENT_KUNG, SCAN_KOGGE_STONE, "measured_ms");
    const double gain = time_ratio(scans, "scan", SCAN_KOGGE_STONE, SCAN_SHUFFLES, "measured_ms");
    claim_at_least(run, "fewest_additions", "The scan with fewer additions is the slower tree",
                   loss, 1.2, "x as long");
    claim_at_least(run, "scan_speedup", "A scan by shuffles beats the faster tree", gain, 1.15,
                   "x as fast");
    set_finding(run, &scan_table,
                "Brent-Kung takes %.1fx as long as Kogge-Stone; shuffles are %.1fx as fast", loss,
                gain);
}

static void judge(Run *run) {
    judge_ladder(run);
    judge_values(run);
    judge_lengths(run);
    judge_scans(run);
}

const Lab this_lab = {
    .name = "14_reduction",
    .title = "Reduction",
    .question = "A sum only has to read its array once, so why is mine so much slower than a copy?",
    .kernels = "sum_interleaved warp_sum block_sum sum_many_loads sum_one_launch scan_shuffles",
    .tables = {&step_table, &values_table, &length_table, &scan_table},
    .knobs = {{.name = "length",
               .help = "the floats that the ladder adds up",
               .usual = 1 << 28,
               .lowest = 1,
               .highest = 1 << 28},
              {.name = "threads",
               .help = "threads per block, in steps 1 to 5 and in the scans",
               .usual = 256,
               .choices = {32, 64, 128, 256, 512, 1024}}},
    .plan = plan,
    .predict = predict,
    .judge = judge,
};
