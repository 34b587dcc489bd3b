// The global memory of a kernel that runs on the CPU. Its buffers have made-up addresses, far
// apart, so that a stray access lands in none of them and says which one it missed.
#ifndef WARPLAB_PTX_MEMORY_H
#define WARPLAB_PTX_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PTX_PAGE_BYTES = 4096, PTX_DEFAULT_HEAP_BYTES = 8 << 20 };
#define PTX_FIRST_ADDRESS (1ULL << 60) // No host has addresses this high.

typedef struct PtxBuffer {
    uint64_t address;
    size_t bytes;
    uint8_t *data;
    char name[48]; // As a message calls it.
    bool is_read_only;
    bool is_constant; // A __constant__ variable.
    bool is_borrowed;
    bool is_alias;     // Borrowed, and an older buffer has some of the same bytes.
    bool is_on_host;   // Pinned or registered memory, which a kernel reaches over the link.
    bool is_from_heap; // A kernel's malloc made it.
    size_t index;      // Among the memory's.

    // A sampled launch skipped blocks that might have written to it, or it was made from such data.
    bool is_void;

    // Set by ptx_bytes_at, which is how textures and printf read. No watcher sees those reads.
    bool was_fetched;

    // Set by ptx_mark_unwritten: a bit for each byte that has been written since, or NULL for all.
    uint64_t *written;
    size_t unwritten_bytes;

    // Set by ptx_fill_lazily.
    void (*fill)(const struct PtxBuffer *buffer, size_t offset, size_t count);
    const void *fill_context;
    _Atomic bool *is_filled; // For each page.
} PtxBuffer;

typedef enum { PTX_WRAP, PTX_CLAMP, PTX_MIRROR, PTX_BORDER } PtxEdge;
typedef enum { PTX_SIGNED, PTX_UNSIGNED, PTX_FLOAT } PtxTexelKind;

typedef struct {
    uint64_t address;
    int32_t size[3]; // In texels; 1 where it has no such dimension. Layers count as depth.
    size_t pitch_bytes;
    int32_t channels, channel_bytes;
    PtxTexelKind kind;
    PtxEdge edges[3];
    float border[4];
    bool is_filtered, has_normalized_coordinates, reads_normalized;
} PtxTexture;

// Start one as `PtxMemory memory = {.most_bytes = ...}`.
typedef struct {
    size_t most_bytes, used_bytes;
    size_t heap_bytes, used_heap_bytes; // For a kernel's malloc; 0 is PTX_DEFAULT_HEAP_BYTES.
    bool has_used_heap;
    PtxBuffer **buffers; // NULL where one has been released.
    size_t buffer_count;
    PtxTexture *textures; // A handle is an index here, plus 1.
    size_t texture_count;
} PtxMemory;

// A zeroed buffer, or NULL if the memory has no room for it.
PtxBuffer *ptx_allocate(PtxMemory *memory, size_t bytes, const char *name);

// Lets kernels reach some of the host's memory at its own address. Only for code that is trusted.
PtxBuffer *ptx_borrow(PtxMemory *memory, void *data, size_t bytes, const char *name);

// Has `fill` called for each page just before its first use, so that a huge buffer costs little.
void ptx_fill_lazily(PtxBuffer *buffer, void (*fill)(const PtxBuffer *, size_t, size_t),
                     const void *context);
void ptx_fill_page(const PtxBuffer *buffer, size_t offset); // Workers may call this at once.

// Memory from cudaMalloc holds nothing until it is written. Its bytes read as 0xFF meanwhile.
void ptx_mark_unwritten(PtxBuffer *buffer);
void ptx_mark_written(PtxBuffer *buffer, size_t offset, size_t count);
size_t ptx_count_unwritten(const PtxBuffer *buffer, size_t offset, size_t count);

void ptx_clear_unwritten(PtxBuffer *buffer); // Writes zeros there.

// For a copy on the device: what was unwritten in the source is so in the target.
void ptx_copy_written(PtxBuffer *to, size_t to_offset, const PtxBuffer *from, size_t from_offset,
                      size_t count);

void ptx_release(PtxMemory *memory, PtxBuffer *buffer);
void ptx_memory_free(PtxMemory *memory);

// The buffer that an address lies in or near, or NULL.
PtxBuffer *ptx_buffer_near(const PtxMemory *memory, uint64_t address);

// Where the host finds these bytes, or NULL unless one buffer holds all of them.
void *ptx_bytes_at(const PtxMemory *memory, uint64_t address, size_t count);

uint64_t ptx_add_texture(PtxMemory *memory, const PtxTexture *texture);

// In a map with a bit per byte: those of the word that holds byte `at`, from there up to `end`.
static inline uint64_t ptx_bits_from(size_t at, size_t end) {
    const size_t past = end - at / 64 * 64;
    return UINT64_MAX << at % 64 & (past < 64 ? (1ULL << past) - 1 : UINT64_MAX);
}

#endif
