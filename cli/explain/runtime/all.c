// The runtime is compiled for every program that is explained. As one file it reads CUDA's header
// once, which saves a second. per_thread.c and nothing_to_do.c must stay apart.

// NOLINTBEGIN(bugprone-suspicious-include)
#include "c_library.c"
#include "copies.c"
#include "cublas_handles.c"
#include "cublas_products.c"
#include "curand.c"
#include "device.c"
#include "error_names.c"
#include "errors.c"
#include "kernels.c"
#include "launches.c"
#include "memory.c"
#include "stream_work.c"
#include "streams.c"
#include "textures.c"
// NOLINTEND(bugprone-suspicious-include)
