// Says what would make a launch faster, most valuable first, and leaves out the trifles.
#ifndef WARPLAB_TIMING_FINDINGS_H
#define WARPLAB_TIMING_FINDINGS_H

#include "base/phrase.h"
#include "timing/prediction.h"

// Plain data, whose pointers lead to constants and into the module.
typedef struct {
    const char *kind;  // For JSON, such as "bank_conflict".
    const char *title; // For people.
    const char *lab;   // "05_bank_conflicts"
    const char *cure;
    PtxLine line;
    char text[320];
    double gain; // How many times as fast the launch is predicted to be, once this is cured.
} KernelFinding;

enum { MOST_FINDINGS = 4 };

typedef struct {
    KernelFinding items[MOST_FINDINGS];
    size_t count;
    double floor_us; // The launch's, less the arithmetic and the bytes that they show to be waste.
} KernelFindings;

// A cure that gains less is not worth a reader's time, and neither is so small a way to the floor.
#define LEAST_GAIN 1.2
#define NEAR_FLOOR 1.35

// `counts` are of this launch, or of several like it. Arrays go by their names in the profile, and
// the source is read, if it can be, to see which function a costly line calls.
KernelFindings kernel_findings(const TimedLaunch *launch, const PtxKernel *kernel,
                               const PtxCounts *counts);

// Puts it in its place, if it is among the best.
void keep_finding(KernelFindings *findings, const KernelFinding *finding);

// What to say of a launch that has no findings: that it is near its floor, or else how far off it
// is and where the time goes. The caller frees it.
char *floor_verdict(const Prediction *prediction);

Phrase time_text(double us);   // "93.1 us", "2.4 ms"
Phrase gain_text(double gain); // "1.6x", "120x"

#endif
