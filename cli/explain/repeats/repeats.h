// Work that repeats earlier work on the same data, as in a benchmark's loop, is not done again.
//
// A launch or a library's call has a key, which holds all that it was told: the kernel, the shape
// and the arguments. While it runs, we note which buffers it reads and which bytes it writes.
// Afterwards records.c keeps that, with a snapshot of each of those buffers. Later work repeats it
// if it has the same key and every buffer that was read holds, byte for byte, what it held then.
// The executor gives one result for one input, so all that is left to do is to put the written
// bytes back.
//
// Mostly even that is needless. contents.c knows which snapshot a buffer equals until something
// writes to it, so a plain loop compares and copies nothing.
//
// All of these functions need the simulator's lock.
#ifndef WARPLAB_CLI_EXPLAIN_REPEATS_REPEATS_H
#define WARPLAB_CLI_EXPLAIN_REPEATS_REPEATS_H

#include "cli/explain/journal.h"

// contents.c. A snapshot has a buffer's bytes, and which of them are unwritten. Whoever is given
// one releases it.
typedef struct Snapshot Snapshot;

Snapshot *take_snapshot(const PtxBuffer *buffer);
Snapshot *last_known_contents(const PtxBuffer *buffer); // Or NULL. It does not look at the buffer.
void release_snapshot(Snapshot *snapshot);              // It may be NULL.
const uint8_t *snapshot_data(const Snapshot *snapshot); // Of one that was taken.
size_t bytes_in_snapshots(void);
bool holds_snapshot(const PtxBuffer *buffer, Snapshot *snapshot);

// Whatever writes to a buffer must call one of these. The second is for a memset of all of it.
void note_contents(const PtxBuffer *buffer, Snapshot *snapshot); // NULL if they are not known.
void note_filled(const PtxBuffer *buffer, uint8_t value);
bool is_filled_with(const PtxBuffer *buffer, uint8_t value);

// records.c. Whatever else a repeat needs, such as a launch's counts.
typedef struct {
    void *data;
    size_t bytes;
    void (*release)(void *data);
} WorkResult;

// Takes the key. If the work is a repeat, this does its writes and returns its result's data.
// Otherwise it returns NULL, and the caller does the work, notes its uses, and ends the record.
void *repeat_or_record(Text *key);
void note_read(const PtxBuffer *buffer);
void note_write(const PtxBuffer *buffer, size_t offset, size_t bytes);

// `worth` is how many bytes could be copied in a small part of the time that the work took, or 0 if
// it must always be done. Returns whether the record was kept, and with it the result.
enum { BYTES_PER_CALL = 256 << 10 }; // Even the least work is worth that.
bool end_record(double worth, WorkResult result);

void make_room_for_snapshot(size_t bytes);
void drop_records_of(const PtxBuffer *buffer); // It is about to be freed.

// launches.c
typedef struct {
    PtxOutcome outcome;
    PtxCounts counts;
    Text printed, footprints;
    LaunchTime time;
} KeptLaunch;

// If the launch is a repeat, this gives it its writes, counts, printf and footprints. Otherwise it
// returns NULL, and the caller runs it and calls keep_launch, which may return NULL too.
KeptLaunch *repeat_launch(PtxLaunch *launch, struct QueuedWork *work);
KeptLaunch *keep_launch(const PtxLaunch *launch, const PtxOutcome *outcome);

#endif
