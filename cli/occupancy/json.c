#include <math.h>

#include "cli/occupancy/grid.h"
#include "cli/occupancy/names.h"
#include "cli/occupancy/records.h"
#include "cli/occupancy/wording.h"
#include "warplab/advice.h"

// A negative count stands for "not known", which is null.
static void add_count(Json *json, const char *key, int64_t count) {
    json_number(json, key, count < 0 ? NAN : (double)count);
}

static void add_reported(Json *json, const ReportedKernel *reported) {
    json_string(json, "kernel", reported->name);
    json_string(json, "compiled_for", reported->target.major ? reported->target.name : NULL);
    json_string(json, "tool", tool_name(reported->tool));
    add_count(json, "local_bytes", reported->local_bytes);
    add_count(json, "spill_stores", reported->spill_stores);
    add_count(json, "spill_loads", reported->spill_loads);
    json_bool(json, "interleaved", reported->is_interleaved);
    json_string(json, "demangled", source_name(reported));
}

static void add_figure(Json *json, const char *key, int64_t figure) {
    add_count(json, key, figure > 0 ? figure : -1);
}

static void add_declared(Json *json, const PtxKernel *declared) {
    json_open_object(json, "declared");
    add_figure(json, "most_threads", declared->most_threads);
    add_figure(json, "least_blocks", declared->least_blocks);
    add_figure(json, "most_registers", declared->most_registers);
    add_figure(json, "cluster_blocks", declared_cluster(declared).count);
    json_bool(json, "dynamic_smem", declared->uses_dynamic_shared);
    json_close_object(json);
}

void add_json_answer(Json *json, const Answer *answer) {
    const WlOccupancy *result = &answer->result;
    if (answer->reported) {
        add_reported(json, answer->reported);
    }
    if (answer->declared) {
        add_declared(json, answer->declared);
    }
    json_string(json, "cc", capability_text(&answer->gpu.arch).text);
    json_string(json, "gpu", *answer->gpu.name ? answer->gpu.name : NULL);
    json_bool(json, "estimated", answer->gpu.arch.is_estimated);
    add_count(json, "threads", answer->kernel.threads);
    add_count(json, "registers", answer->kernel.registers);
    add_count(json, "static_smem", answer->kernel.static_smem);
    add_count(json, "dynamic_smem", answer->kernel.dynamic_smem);
    add_count(json, "barriers", answer->kernel.barriers);
    add_count(json, "blocks_per_sm", result->blocks_per_sm);
    add_count(json, "warps_per_sm", result->warps_per_sm);
    json_number(json, "occupancy", result->occupancy);
    json_open_array(json, "limiters");
    for (WlResource resource = 0; resource < WL_RESOURCE_COUNT; resource++) {
        if (wl_is_limiter(result, resource)) {
            json_string(json, NULL, wl_resource_name(resource));
        }
    }
    json_close_array(json);
    json_string(json, "fit", fit_text(answer));
    json_string(json, "launch_error", launch_error_name(launch_error(answer)));
    json_bool(json, "needs_smem_opt_in", result->needs_smem_opt_in);
}

static void add_working(Json *json, const WlOccupancy *result) {
    json_open_object(json, "limits");
    for (WlResource resource = 0; resource < WL_RESOURCE_COUNT; resource++) {
        const int32_t limit = result->limit[resource];
        add_count(json, wl_resource_name(resource), limit == WL_NO_LIMIT ? -1 : limit);
    }
    json_close_object(json);
    add_count(json, "warps_per_block", result->warps_per_block);
    add_count(json, "registers_charged", result->registers_charged);
    add_count(json, "smem_charged", result->smem_charged);
    add_count(json, "smem_capacity", result->smem_capacity);
}

static void add_advice(Json *json, const Answer *answer) {
    const WlArch *arch = &answer->gpu.arch;
    const WlKernel *kernel = &answer->kernel;
    const int32_t blocks = answer->result.blocks_per_sm;
    add_count(json, "most_registers", wl_budget(arch, kernel, WL_REGISTERS, blocks));
    add_count(json, "most_smem", wl_budget(arch, kernel, WL_SHARED, blocks));
    add_count(json, "largest_block", largest_block(answer));
    if (answer->request->block.count == 0) {
        json_open_array(json, "recommended_threads");
        for (int32_t threads = 1; threads <= arch->max_threads_per_block; threads++) {
            if (is_as_good(answer, threads)) {
                add_count(json, NULL, threads);
            }
        }
        json_close_array(json);
    }
}

static void add_grid(Json *json, const Answer *answer) {
    json_open_object(json, "grid");
    add_count(json, "blocks", answer->request->grid.count);
    json_bool(json, "fits", !answer->grid_breach);
    WlWaves spread;
    if (find_spread(answer, &spread)) {
        add_count(json, "sms", answer->gpu.sm_count);
        add_count(json, "wave_blocks", spread.wave_blocks);
        add_count(json, "waves", spread.waves);
        add_count(json, "last_wave_blocks", spread.last_wave_blocks);
        add_count(json, "busiest_sm_blocks", spread.busiest_sm_blocks);
        json_number(json, "sm_balance", spread.sm_balance);
    }
    json_close_object(json);
}

void print_json(const Questions *questions) {
    const bool is_list = questions->report.count > 0 || questions->spans_generations;
    Json json = {0};
    if (is_list) {
        json_open_array(&json, NULL);
    }
    for (size_t i = 0; i < answer_count(questions) && !ferror(stdout); i++) {
        const Answer answer = answer_at(questions, i);
        json_open_object(&json, NULL);
        add_json_answer(&json, &answer);
        add_working(&json, &answer.result);
        add_advice(&json, &answer);
        if (questions->request->grid.count > 0) {
            add_grid(&json, &answer);
        }
        json_close_object(&json);
        print_and_clear(&json.text);
    }
    if (is_list) {
        json_close_array(&json);
        print_and_clear(&json.text);
    }
    text_free(&json.text);
}
