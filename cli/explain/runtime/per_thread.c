// The calls that use a stream, under the names that --default-stream per-thread gives them.
#define SHIM_PER_THREAD

// NOLINTBEGIN(bugprone-suspicious-include)
#include "copies.c"
#include "launches.c"
#include "stream_work.c"
// NOLINTEND(bugprone-suspicious-include)
