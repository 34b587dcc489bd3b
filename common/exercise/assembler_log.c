// Reads what `ptxas -v` said of an exercise.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "compiler/usage/report.h"
#include "exercise/compile.h"

enum { MOST_VARIABLE_MIB = 16 };

static void read_figures(const char *log, const char *kernel, Compiled *compiled) {
    Report report;
    read_report(log, strlen(log), &report); // A failure leaves no kernels.
    size_t found = 0;
    for (size_t i = 0; i < report.count; i++) {
        const ReportedKernel *row = &report.kernels[i];
        if (same_string(row->name, kernel)) {
            compiled->facts = (KernelFacts){.registers = row->registers,
                                            .static_smem_bytes = row->static_smem,
                                            .local_bytes = larger(row->local_bytes, 0)};
            compiled->barriers = larger(row->barriers, 0);
            compiled->spilled_bytes = larger(row->spill_stores, 0);
            found++;
        }
    }
    if (found != 1) {
        compiled->problem = format_string("it has no extern \"C\" __global__ kernel %s", kernel);
    }
    report_free(&report);
}

// The assembler says "ptxas info : 1024 bytes gmem" of all __device__ and __managed__ variables.
static bool has_huge_variables(const char *log) {
    const char *digits = strstr(log, " bytes gmem");
    while (digits && digits > log && isdigit((unsigned char)digits[-1])) {
        digits--;
    }
    return digits && strtod(digits, NULL) > MOST_VARIABLE_MIB * 1048576.0;
}

// A kernel's stack frame leaves out that of a function which calls itself.
static bool has_function_with_frame(const char *log) {
    static const char heading[] = "Function properties for ";
    bool has_one = false;
    for (const char *at = strstr(log, heading); at && !has_one; at = strstr(at, heading)) {
        at += strlen(heading);
        const size_t length = strcspn(at, "\n");
        char *as_kernel = format_string("entry function '%.*s'", (int)length, at);
        has_one = strtol(at + length, NULL, 10) > 0 && !strstr(log, as_kernel);
        free(as_kernel);
    }
    return has_one;
}

void read_assembler_log(const char *log, const char *kernel, Compiled *compiled) {
    if (has_huge_variables(log)) {
        compiled->problem =
            format_string("its global variables take more than %d MB", MOST_VARIABLE_MIB);
        return;
    }
    read_figures(log, kernel, compiled);
    compiled->has_unsized_stack = compiled->facts.local_bytes == 0 && has_function_with_frame(log);
}
