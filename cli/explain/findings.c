// Prices a kernel's counts in clocks of an SM, and finds the lines that waste a good share of them.
// The prices are rough, and docs/explain.md lists them.
#include "cli/explain/findings.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/occupancy/wording.h"

#define CLOCKS_PER_INSTRUCTION 0.25
enum { CLOCKS_PER_ATOMIC = 2, CLOCKS_PER_CONVERSION = 2, MOST_LINES_PER_KIND = 2 };

typedef struct {
    const SimCard *card;
    const KernelEntry *kernel;
    const PtxLineCounts *counts; // Of one line.
    bool has_only_widened_doubles;
} Line;

// What one line wastes in one way, and what to say of it.
typedef struct {
    double clocks;
    Phrase words;
} Waste;

static double per(uint64_t count, uint64_t among) {
    return among ? (double)count / (double)among : 0;
}

// A request has to be well above its ideal. A misaligned start, say, is not.
static Waste above_ideal(const Line *line, PtxTrafficKind load, double least, const char *unit) {
    Waste waste = {0};
    double most = 0;
    for (PtxTrafficKind kind = load; kind <= load + 1; kind++) {
        const PtxTraffic traffic = line->counts->traffic[kind];
        const double excess = (double)(traffic.actual - traffic.ideal);
        if (excess > 0 && excess >= least * (double)traffic.requests &&
            2 * excess >= (double)traffic.ideal) {
            waste.clocks += excess;
            waste.words = excess <= most
                              ? waste.words
                              : phrase("Its %s take %.3g %s per request, where %.3g would do.",
                                       kind == load ? "loads" : "stores",
                                       per(traffic.actual, traffic.requests), unit,
                                       per(traffic.ideal, traffic.requests));
            most = fmax(most, excess);
        }
    }
    return waste;
}

static Waste uncoalesced(const Line *line) {
    return above_ideal(line, PTX_GLOBAL_LOAD, 2, "sectors");
}

static Waste conflicting(const Line *line) {
    return above_ideal(line, PTX_SHARED_LOAD, 0.25, "wavefronts");
}

// The stores alone may be the arguments of printf.
static Waste in_local_memory(const Line *line) {
    const PtxTraffic *traffic = line->counts->traffic;
    const bool counts_stores =
        traffic[PTX_LOCAL_LOAD].requests || !line->kernel->code->calls_printf;
    return (Waste){
        (double)(traffic[PTX_LOCAL_LOAD].actual + counts_stores * traffic[PTX_LOCAL_STORE].actual),
        phrase("It uses local memory, %s per thread, which is as slow as global memory.",
               counted(line->kernel->facts.local_bytes, "byte").text)};
}

// Lanes that a block never had are the launch's fault, and not this line's.
static Waste diverging(const Line *line) {
    const PtxLineCounts *counts = line->counts;
    const int32_t threads = launched_as(&line->kernel->facts, &line->kernel->shape).threads;
    const int32_t warps = (threads + WL_WARP_SIZE - 1) / WL_WARP_SIZE;
    const double lanes = per(counts->lanes, counts->instructions);
    const double idle = 1 - lanes * warps / threads;
    double clocks = CLOCKS_PER_INSTRUCTION * (double)ptx_issued(counts);
    for (PtxTrafficKind kind = PTX_GLOBAL_LOAD; kind <= PTX_SHARED_STORE; kind++) {
        clocks += (double)counts->traffic[kind].requests; // However few lanes make it.
    }
    return (Waste){idle >= 0.25 ? idle * clocks : 0,
                   phrase("On average, only %.3g of a warp's 32 lanes are active in it.", lanes)};
}

// One address takes its atomics in turn, from all SMs; in shared memory, only from one warp.
static Waste contending(const Line *line) {
    const PtxLineCounts *counts = line->counts;
    const PtxTraffic shared = counts->traffic[PTX_SHARED_ATOMIC];
    const uint64_t addresses = (counts->atomic_highest - counts->atomic_lowest) / 4 + 1;
    const double each = per(counts->atomic_lanes, addresses * line->kernel->launches);
    const uint64_t threads = line->kernel->counts.warps * WL_WARP_SIZE;
    // One from each block, or each warp, is already the cure.
    const bool is_from_all = counts->atomic_lanes > threads / 8 && each >= WL_WARP_SIZE;
    const double turns = fmax(per(counts->atomic_lanes, addresses) * line->card->sm_count,
                              (double)(counts->traffic[PTX_GLOBAL_ATOMIC].actual -
                                       counts->traffic[PTX_GLOBAL_ATOMIC].ideal));
    if (is_from_all) {
        return (Waste){
            CLOCKS_PER_ATOMIC * turns,
            phrase("In a launch, %s atomics queue for %s in global memory.",
                   grouped((int64_t)(counts->atomic_lanes / line->kernel->launches)).text,
                   addresses == 1
                       ? "one address"
                       : phrase("%s addresses or fewer", grouped((int64_t)addresses).text).text)};
    }
    return (Waste){shared.actual >= 8 * shared.ideal
                       ? CLOCKS_PER_ATOMIC * (double)(shared.actual - shared.ideal)
                       : 0,
                   phrase("Of a warp's lanes, %.3g take turns at one address in shared memory.",
                          per(shared.actual, shared.requests))};
}

// The chips for data centres do 64 lanes of double arithmetic per clock, and the others 2.
static double clocks_per_double(const WlArch *arch) {
    return arch->minor == 0 && arch->major >= 6 && arch->major <= 10 ? 0.5 : 16;
}

static double double_clocks(const Line *line) {
    return (double)line->counts->doubles * clocks_per_double(&line->card->arch) +
           (double)line->counts->widenings * 2 * CLOCKS_PER_CONVERSION;
}

// If a kernel widens floats and loads or stores no double, then doubles on any line come from
// those.
static bool has_only_widened_doubles(const PtxCounts *counts, const PtxLineCounts *total) {
    bool is_so = total->widenings > 0;
    for (size_t i = 0; i < counts->line_count; i++) {
        is_so &= counts->lines[i].worst.access.word_bytes != sizeof(double);
    }
    return is_so;
}

// A float that is widened and then worked on. One that is only printed or stored is not.
static Waste widening(const Line *line) {
    const PtxLineCounts *counts = line->counts;
    const bool has_floats = counts->widenings || line->has_only_widened_doubles;
    return (Waste){
        has_floats && counts->doubles > counts->widenings ? double_clocks(line) : 0,
        phrase("It computes with floats that were turned into doubles, which on this card is %s.",
               clocks_per_double(&line->card->arch) > 1 ? "32 to 64 times as slow"
                                                        : "half as fast, and costs conversions")};
}

static Waste scattered_constants(const Line *line) {
    const PtxTraffic traffic = line->counts->traffic[PTX_CONSTANT_LOAD];
    return (Waste){(double)(traffic.actual - traffic.ideal),
                   phrase("A warp's lanes read %.3g different addresses, one after another.",
                          per(traffic.actual, traffic.requests))};
}

static const struct {
    Waste (*waste)(const Line *line);
    KernelFinding finding;
} line_kinds[] = {
    {uncoalesced,
     {"uncoalesced", "Uncoalesced access", "04_coalescing",
      .cure = "Let neighbouring lanes touch neighbouring addresses: make threadIdx.x run along the "
              "last index, use a struct of arrays, or go through a tile in shared memory."}},
    {conflicting,
     {"bank_conflict", "Bank conflicts", "05_bank_conflicts",
      .cure = "Spread the lanes over the 32 banks: pad each row by one element, as in "
              "tile[32][33], or make threadIdx.x run along the last index."}},
    {in_local_memory,
     {"indexed_array", "An array in local memory", "03_local_memory",
      .cure = "An array stays in registers only if every index is known when compiling. Unroll its "
              "loops to a constant length, or move it to shared memory."}},
    {diverging,
     {"divergence", "Divergence", "13_divergence",
      .cure = "A warp runs every path that any of its lanes takes. Give the same path, and as many "
              "passes of a loop, to threads that are neighbours."}},
    {contending,
     {"atomic_contention", "Contended atomics", "15_atomics",
      .cure = "Combine the values first, in each thread, warp or block, and let one thread add the "
              "total."}},
    {widening,
     {"doubles", "Accidental doubles", "02_registers",
      .cure = "A constant such as 0.5 is a double. Unless you need the precision, write 0.5f, and "
              "call sinf or powf."}},
    {scattered_constants,
     {"constant_memory", "Scattered reads of constant memory", "12_convolution",
      .cure = "Constant memory is fast only when all lanes read one address. Keep this table in "
              "shared or global memory."}},
};

void keep_finding(KernelFindings *findings, KernelFinding finding, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(finding.text, sizeof finding.text, format, values);
    va_end(values);
    size_t place = findings->count;
    for (; place > 0 && findings->items[place - 1].gain < finding.gain; place--) {
        if (place < MOST_FINDINGS) {
            findings->items[place] = findings->items[place - 1];
        }
    }
    if (place < MOST_FINDINGS) {
        findings->items[place] = finding;
    }
    findings->count += findings->count < MOST_FINDINGS;
}

// Spills are not in the PTX, so they are taken to run as often as the average instruction.
static double spill_clocks(const KernelEntry *kernel, const PtxLineCounts *total) {
    const int32_t bytes = kernel->usage->spill_loads + kernel->usage->spill_stores;
    return bytes > 0 ? bytes * per(total->instructions, ptx_kernel_length(kernel->code)) : 0;
}

static double kernel_clocks(const SimCard *card, const KernelEntry *kernel,
                            const PtxLineCounts *total) {
    double clocks = CLOCKS_PER_INSTRUCTION * (double)ptx_issued(total) +
                    double_clocks(&(Line){card, kernel, total}) + spill_clocks(kernel, total);
    for (size_t kind = 0; kind < PTX_TRAFFIC_KINDS; kind++) {
        const bool is_atomic = kind == PTX_GLOBAL_ATOMIC || kind == PTX_SHARED_ATOMIC;
        clocks += (double)(is_atomic ? CLOCKS_PER_ATOMIC * total->traffic[kind].ideal
                                     : total->traffic[kind].actual);
    }
    for (size_t i = 0; i < kernel->counts.line_count; i++) {
        clocks += contending(&(Line){card, kernel, &kernel->counts.lines[i]}).clocks;
    }
    return clocks;
}

// A kind counts if all of its lines together matter. Returns what they waste.
static double add_line_findings(Line line, size_t kind, double clocks, KernelFindings *findings) {
    const PtxCounts *counts = &line.kernel->counts;
    KernelFindings worst = {0};
    double wasted = 0;
    for (size_t i = 0; i < counts->line_count; i++) {
        line.counts = &counts->lines[i];
        KernelFinding finding = line_kinds[kind].finding;
        finding.line =
            i > 0 ? ptx_line(line.kernel->code->module, i) : ptx_kernel_line(line.kernel->code);
        const Waste waste = line.counts->instructions && finding.line.number
                                ? line_kinds[kind].waste(&line)
                                : (Waste){0};
        finding.gain = waste.clocks;
        keep_finding(&worst, finding, "%s", waste.words.text);
        wasted += waste.clocks;
    }
    // Idle lanes cost nothing in a block that is over before the next one can start.
    const double least =
        line_kinds[kind].waste == diverging ? BLOCK_CLOCKS * (double)counts->blocks : 0;
    const double gain = clocks / fmax(clocks - wasted, least);
    for (size_t i = 0; gain >= LEAST_GAIN && i < MOST_LINES_PER_KIND &&
                       worst.items[i].gain >= worst.items[0].gain / 2;
         i++) {
        KernelFinding finding = worst.items[i];
        finding.gain = gain;
        keep_finding(findings, finding, "%s", worst.items[i].text);
    }
    return wasted;
}

KernelFindings make_findings(const SimCard *card, const KernelEntry *kernel) {
    KernelFindings findings = {0};
    const PtxLineCounts total = ptx_total(&kernel->counts);
    const double clocks = kernel_clocks(card, kernel, &total);
    const double spills = spill_clocks(kernel, &total);
    double mended = clocks - spills;
    if (total.instructions == 0) {
        return findings;
    }
    const Line line = {card, kernel, NULL, has_only_widened_doubles(&kernel->counts, &total)};
    for (size_t kind = 0; kind < sizeof line_kinds / sizeof *line_kinds; kind++) {
        mended -= add_line_findings(line, kind, clocks, &findings);
    }
    if (ptx_kernel_line(kernel->code).number == 0) {
        return findings; // A library's kernel, in which the user can change only their own lines.
    }
    if (clocks / (clocks - spills) >= LEAST_GAIN) {
        keep_finding(
            &findings,
            (KernelFinding){"spills", "Spilled registers", "06_occupancy_paradox",
                            ptx_kernel_line(kernel->code),
                            .cure =
                                "Loosen __launch_bounds__ or -maxrregcount, even if the occupancy "
                                "falls, or keep fewer values alive at once.",
                            .gain = clocks / (clocks - spills)},
            "With only %d registers per thread, the compiler spills to local memory: %d bytes "
            "of stores and %d of loads.",
            kernel->usage->registers, kernel->usage->spill_stores, kernel->usage->spill_loads);
    }
    add_launch_findings(card, kernel, mended, &findings);
    return findings;
}
