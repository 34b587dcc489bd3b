#include "exercise/run/counted.h"

static PtxTraffic sum_of(PtxTraffic a, PtxTraffic b) {
    return (PtxTraffic){a.requests + b.requests, a.actual + b.actual, a.ideal + b.ideal};
}

static PtxTraffic both_ways(const PtxLineCounts *line, PtxTrafficKind load) {
    return sum_of(line->traffic[load], line->traffic[load + 1]);
}

static uint64_t loads_of(const PtxLineCounts *line) {
    return line->traffic[PTX_GLOBAL_LOAD].requests + line->traffic[PTX_SHARED_LOAD].requests +
           line->traffic[PTX_LOCAL_LOAD].requests + line->traffic[PTX_TEXTURE_FETCH].requests;
}

static uint64_t excess_of(PtxTraffic traffic) {
    return traffic.actual - traffic.ideal;
}

Counted summarize_counts(const PtxModule *module, const PtxCounts *counts, uint64_t outputs) {
    const PtxLineCounts total = ptx_total(counts);
    Counted counted = {.blocks = counts->blocks,
                       .outputs = outputs,
                       .instructions = ptx_issued(&total),
                       .loads = loads_of(&total),
                       .atomics = total.atomic_lanes,
                       .loaded_sectors = total.traffic[PTX_GLOBAL_LOAD].ideal,
                       .global = both_ways(&total, PTX_GLOBAL_LOAD),
                       .shared = both_ways(&total, PTX_SHARED_LOAD),
                       .waits = counts->waits,
                       .fetched_sectors = counts->fetched_sectors};
    for (size_t i = 1; i < counts->line_count; i++) {
        const PtxLineCounts *line = &counts->lines[i];
        const int32_t number = ptx_line(module, i).number;
        if (excess_of(both_ways(line, PTX_GLOBAL_LOAD)) > excess_of(counted.for_sectors.traffic)) {
            counted.for_sectors = (BlamedLine){number, both_ways(line, PTX_GLOBAL_LOAD)};
        }
        if (excess_of(both_ways(line, PTX_SHARED_LOAD)) >
            excess_of(counted.for_wavefronts.traffic)) {
            counted.for_wavefronts = (BlamedLine){number, both_ways(line, PTX_SHARED_LOAD)};
        }
        if (loads_of(line) > counted.for_loads.traffic.requests) {
            counted.for_loads = (BlamedLine){number, {loads_of(line)}};
        }
        if (line->atomic_lanes > counted.for_atomics.traffic.requests) {
            counted.for_atomics = (BlamedLine){number, {line->atomic_lanes}};
        }
        if (ptx_issued(line) > counted.for_instructions.instructions) {
            counted.for_instructions = (BlamedLine){
                number, {0}, ptx_issued(line), (double)line->lanes / (double)line->instructions};
        }
    }
    return counted;
}
