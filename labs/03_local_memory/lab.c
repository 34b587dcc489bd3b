// Lab 03: an array that is indexed at run time lives in local memory, which is as far as DRAM.
#include "lab.h"

#include "kernels/list.h"
#include "lab/counters.h"
#include "lab/predict.h"

enum { FLOAT4_BYTES = 16, WAVEFRONTS_A_FLOAT4 = 4 };

int32_t list_smem_bytes(const ListRow *row) {
    return row->form == LIST_SHARED ? LIST_THREADS * smaller(row->length, 1024) * FLOAT4_BYTES : 0;
}

static void add_list(Run *run, const TableSpec *table, int32_t form, int32_t length) {
    ListRow *row = add_row(run, table);
    row->form = form;
    row->length = length;
    row->blocks = run->device.sm_count * unless_quick(run, 160, 2);
    row->rounds = unless_quick(run, knob(run, "rounds"), 2);
}

static void plan(Run *run) {
    static const int32_t lengths[] = {LIST_LENGTHS(AS_LIST_ITEM)};
    for (int32_t form = 0; form < LIST_FORM_COUNT; form++) {
        add_list(run, &form_table, form, knob(run, "length"));
    }
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        add_list(run, &size_table, LIST_INDEXED, lengths[i]);
    }
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        add_list(run, &size_table, LIST_CONSTANT, lengths[i]);
    }
}

// Every pass over the list reads and writes each byte that is not in a register. Local stores go
// through to L2, and on to DRAM as far as the resident threads' lists are more than L2 holds.
static Work list_work(const Run *run, const ListRow *row) {
    const double threads = (double)row->blocks * LIST_THREADS;
    const double passes = threads * (row->rounds + 1); // Filling and summing make one more.
    const double local_bytes = recorded(row->facts.local_bytes);
    const double resident_bytes =
        row->predicted_blocks * LIST_THREADS * run->device.sm_count * local_bytes;
    Work work = {.blocks = row->blocks,
                 .fmas = threads * (row->rounds + 2) * row->length * 4,
                 .other_instructions = passes * LOOP_INSTRUCTIONS,
                 .l2_written_bytes = passes * local_bytes,
                 .dram_copied_bytes = 2 * passes * local_bytes * l2_miss_share(run, resident_bytes),
                 .has_no_barrier = true};
    if (row->form == LIST_SHARED) {
        work.l1_passes = passes / WL_WARP_SIZE * row->length * 2 * WAVEFRONTS_A_FLOAT4;
    }
    add_traffic(&work, false, threads * FLOAT4_BYTES, threads * FLOAT4_BYTES);
    add_waiting(run, &work, row->predicted_blocks, run->ceilings.dram_latency_ns);
    return work;
}

static void predict_row(const Run *run, ListRow *row) {
    // The model is not even told the local bytes.
    row->predicted_blocks =
        predict_blocks(run, describe_kernel(&row->facts, LIST_THREADS, list_smem_bytes(row)));
    row->predicted_ms = predict_ms(run, list_work(run, row));
}

static void predict(Run *run) {
    EACH_ROW (ListRow, row, run, form_table) {
        predict_row(run, row);
        if (row->form == LIST_INDEXED || row->form == LIST_CONSTANT) {
            const bool is_indexed = row->form == LIST_INDEXED;
            const double accesses = is_indexed ? (row->rounds + 1.0) * row->length : 0;
            const char *name = list_form_names[row->form];
            predict_counter(run, COUNTER_LOCAL_LOADS, accesses, "%s", name);
            predict_counter(run, COUNTER_LOCAL_STORES, accesses, "%s", name);
        }
    }
    EACH_ROW (ListRow, row, run, size_table) {
        predict_row(run, row);
    }
}

static double form_ms(const Run *run, int32_t form) {
    return last_of(where(rows_of(run, &form_table), "form", form), "measured_ms");
}

static double form_bytes(const Run *run, int32_t form) {
    return last_of(where(rows_of(run, &form_table), "form", form), "local_bytes");
}

static void judge_forms(Run *run) {
    const double indexed_bytes = form_bytes(run, LIST_INDEXED);
    const double slowdown = form_ms(run, LIST_INDEXED) / form_ms(run, LIST_CONSTANT);
    claim_at_least(run, "indexed_local_bytes",
                   "Run-time indices put the whole list in local memory", indexed_bytes,
                   (double)knob(run, "length") * FLOAT4_BYTES, "bytes");
    claim_at_most(run, "constant_local_bytes", "Constant indices keep the list out of local memory",
                  form_bytes(run, LIST_CONSTANT), 0, "bytes");
    claim_at_least(run, "local_slowdown",
                   "The list is far slower in local memory than in registers", slowdown, 5,
                   "x the time");
    claim_at_least(run, "shared_speedup", "Shared memory takes run-time indices, and is faster",
                   form_ms(run, LIST_INDEXED) / form_ms(run, LIST_SHARED), 1.5, "x as fast");
    claim_at_least(run, "spill_bytes", "A spill comes and goes with the register cap",
                   form_bytes(run, LIST_CONSTANT_CAPPED) - form_bytes(run, LIST_CONSTANT), 1,
                   "bytes more");
    claim_at_most(run, "array_bytes_moved",
                  "An indexed array is the same size with the cap or without",
                  fabs(form_bytes(run, LIST_INDEXED_CAPPED) - indexed_bytes), 0, "bytes apart");
    set_finding(run, &form_table,
                "Run-time indices cost %.0f bytes of local memory and %.0fx the time",
                indexed_bytes, slowdown);
}

static void judge(Run *run) {
    judge_forms(run);

    const Rows sizes = rows_of(run, &size_table);
    const Rows indexed = where(sizes, "form", LIST_INDEXED);
    Agreement residency = {0};
    compare_rows(&residency, sizes, "predicted_blocks", "counted_blocks");
    claim_at_least(run, "occupancy_unmoved",
                   "A model that ignores local bytes gets the blocks per SM right",
                   equal_points_pct(&residency), 100, "% of points");
    set_finding(run, &size_table,
                "A list of %.0f bytes allows %.0f blocks in local memory, and %.0f in registers",
                last_of(indexed, "local_bytes"), last_of(indexed, "counted_blocks"),
                last_of(where(sizes, "form", LIST_CONSTANT), "counted_blocks"));
}

const Lab this_lab = {
    .name = "03_local_memory",
    .title = "Local memory",
    .question = "I gave each thread a small array, and my kernel became many times slower. Where "
                "did the array go?",
    .kernels = "list_indexed list_constant",
    .tables = {&form_table, &size_table},
    .knobs = {{.name = "length",
               .help = "float4s in the list",
               .usual = 40,
               .choices = {LIST_LENGTHS(AS_LIST_ITEM)}},
              {.name = "rounds",
               .help = "how often each element is updated",
               .usual = 32,
               .lowest = 1,
               .highest = 256}},
    .plan = plan,
    .predict = predict,
    .judge = judge,
};
