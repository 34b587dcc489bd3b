// Says what would make a kernel faster, most valuable first, and leaves out the trifles.
#ifndef WARPLAB_CLI_EXPLAIN_FINDINGS_H
#define WARPLAB_CLI_EXPLAIN_FINDINGS_H

#include "cli/explain/journal.h"

typedef struct {
    const char *kind;  // For JSON, such as "bank_conflict".
    const char *title; // For people.
    const char *lab;
    PtxLine line;
    char text[320];
    const char *cure;
    double gain; // How many times as fast the kernel might be without it. It is only for ranking.
} KernelFinding;

enum { MOST_FINDINGS = 5 };

typedef struct {
    KernelFinding items[MOST_FINDINGS];
    size_t count;
} KernelFindings;

KernelFindings make_findings(const SimCard *card, const KernelEntry *kernel);

// For launch_findings.c: keeps the finding if it is among the best.
void keep_finding(KernelFindings *findings, KernelFinding finding, const char *format, ...)
    PRINTF_LIKE(3, 4);

// `clocks` is what the kernel's work would take of one SM's time once its lines are mended.
void add_launch_findings(const SimCard *card, const KernelEntry *kernel, double clocks,
                         KernelFindings *findings);

enum { BLOCK_CLOCKS = 145 }; // An SM starts no more than one block in this time.

// Below this gain a finding is not shown.
#define LEAST_GAIN 1.25

#endif
