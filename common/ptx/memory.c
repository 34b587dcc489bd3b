#include "ptx/memory.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

// Even the worst `int` index stays nearest to its own buffer.

#define SPACING (1ULL << 37)

enum { MOST_BUFFERS = 1 << 20, FILL_LOCKS = 251 };

static PtxBuffer *add_buffer(PtxMemory *memory, size_t bytes, const char *name) {
    PtxBuffer *buffer = allocate(1, sizeof *buffer);
    buffer->address = PTX_FIRST_ADDRESS + memory->buffer_count * SPACING + SPACING / 2;
    buffer->index = memory->buffer_count;
    buffer->bytes = bytes;
    snprintf(buffer->name, sizeof buffer->name, "%s", name);
    memory->buffers = grow_array(memory->buffers, memory->buffer_count, sizeof(PtxBuffer *));
    memory->buffers[memory->buffer_count++] = buffer;
    return buffer;
}

PtxBuffer *ptx_allocate(PtxMemory *memory, size_t bytes, const char *name) {
    const bool fits = bytes <= memory->most_bytes - memory->used_bytes && bytes < SPACING / 2 &&
                      memory->buffer_count < MOST_BUFFERS;
    uint8_t *data = fits ? calloc(bytes + 1, 1) : NULL;
    if (!data) {
        return NULL;
    }
    PtxBuffer *buffer = add_buffer(memory, bytes, name);
    buffer->data = data;
    memory->used_bytes += bytes;
    return buffer;
}

PtxBuffer *ptx_borrow(PtxMemory *memory, void *data, size_t bytes, const char *name) {
    PtxBuffer *buffer = add_buffer(memory, bytes, name);
    buffer->address = (uintptr_t)data;
    buffer->data = data;
    buffer->is_borrowed = true;
    for (size_t i = 0; i < buffer->index; i++) {
        const PtxBuffer *other = memory->buffers[i];
        buffer->is_alias |= other && (uintptr_t)other->data < buffer->address + bytes &&
                            buffer->address < (uintptr_t)other->data + other->bytes;
    }
    return buffer;
}

void ptx_fill_lazily(PtxBuffer *buffer, void (*fill)(const PtxBuffer *, size_t, size_t),
                     const void *context) {
    buffer->fill = fill;
    buffer->fill_context = context;
    buffer->is_filled = allocate(buffer->bytes / PTX_PAGE_BYTES + 1, sizeof *buffer->is_filled);
}

void ptx_fill_page(const PtxBuffer *buffer, size_t offset) {
    static atomic_bool locks[FILL_LOCKS];
    const size_t page = offset / PTX_PAGE_BYTES;
    if (!buffer->fill || buffer->is_filled[page]) {
        return;
    }
    while (atomic_exchange(&locks[page % FILL_LOCKS], true)) {
        sched_yield();
    }
    if (!buffer->is_filled[page]) {
        const size_t left = buffer->bytes - page * PTX_PAGE_BYTES;
        buffer->fill(buffer, page * PTX_PAGE_BYTES, left < PTX_PAGE_BYTES ? left : PTX_PAGE_BYTES);
        buffer->is_filled[page] = true;
    }
    locks[page % FILL_LOCKS] = false;
}

static void fill_with_ones(const PtxBuffer *buffer, size_t offset, size_t count) {
    memset(buffer->data + offset, 0xFF, count);
}

void ptx_mark_unwritten(PtxBuffer *buffer) {
    buffer->written = allocate(buffer->bytes / 64 + 1, sizeof(uint64_t));
    buffer->unwritten_bytes = buffer->bytes;
    ptx_fill_lazily(buffer, fill_with_ones, NULL);
}

static size_t bit_count(uint64_t bits) {
    return bits == 0 ? 0 : bits == UINT64_MAX ? 64 : (size_t)__builtin_popcountll(bits);
}

size_t ptx_count_unwritten(const PtxBuffer *buffer, size_t offset, size_t count) {
    size_t found = 0;
    for (size_t at = offset; buffer->written && at < offset + count; at = (at | 63) + 1) {
        found += bit_count(ptx_bits_from(at, offset + count) & ~buffer->written[at / 64]);
    }
    return found;
}

void ptx_mark_written(PtxBuffer *buffer, size_t offset, size_t count) {
    for (size_t at = offset; buffer->written && at < offset + count; at = (at | 63) + 1) {
        const uint64_t news = ptx_bits_from(at, offset + count) & ~buffer->written[at / 64];
        buffer->written[at / 64] |= news;
        buffer->unwritten_bytes -= bit_count(news);
    }
    if (buffer->unwritten_bytes == 0) {
        free(buffer->written);
        buffer->written = NULL;
    }
}

void ptx_clear_unwritten(PtxBuffer *buffer) {
    for (size_t at = 0; buffer->written && at < buffer->bytes; at += 64) {
        const bool is_filled = !buffer->fill || buffer->is_filled[at / PTX_PAGE_BYTES];
        uint64_t gaps =
            is_filled ? ptx_bits_from(at, buffer->bytes) & ~buffer->written[at / 64] : 0;
        for (; gaps; gaps &= gaps - 1) {
            buffer->data[at + (size_t)__builtin_ctzll(gaps)] = 0;
        }
    }
    buffer->fill = buffer->written ? NULL : buffer->fill;
    free(buffer->written);
    buffer->written = NULL;
    buffer->unwritten_bytes = 0;
}

void ptx_copy_written(PtxBuffer *to, size_t to_offset, const PtxBuffer *from, size_t from_offset,
                      size_t count) {
    const bool has_gaps = ptx_count_unwritten(from, from_offset, count) > 0;
    ptx_mark_written(to, to_offset, count);
    if (has_gaps && !to->written && !to->is_borrowed) {
        const size_t bytes = (to->bytes / 64 + 1) * sizeof(uint64_t);
        to->written = memset(allocate(bytes, 1), 0xFF, bytes);
    }
    for (size_t i = 0; has_gaps && to->written && i < count; i++) {
        if (ptx_count_unwritten(from, from_offset + i, 1)) {
            to->written[(to_offset + i) / 64] &= ~(1ULL << (to_offset + i) % 64);
            to->unwritten_bytes++;
        }
    }
}

static void release_at(PtxMemory *memory, size_t index) {
    PtxBuffer *buffer = memory->buffers[index];
    if (buffer && !buffer->is_borrowed) {
        memory->used_bytes -= buffer->bytes;
        free(buffer->data);
        free(buffer->is_filled);
        free(buffer->written);
    }
    free(buffer);
    memory->buffers[index] = NULL;
}

void ptx_release(PtxMemory *memory, PtxBuffer *buffer) {
    release_at(memory, buffer->index);
}

void ptx_memory_free(PtxMemory *memory) {
    for (size_t i = 0; i < memory->buffer_count; i++) {
        release_at(memory, i);
    }
    free(memory->buffers);
    free(memory->textures);
    *memory = (PtxMemory){0};
}

PtxBuffer *ptx_buffer_near(const PtxMemory *memory, uint64_t address) {
    if (address >= PTX_FIRST_ADDRESS) {
        const uint64_t index = (address - PTX_FIRST_ADDRESS) / SPACING;
        PtxBuffer *buffer = index < memory->buffer_count ? memory->buffers[index] : NULL;
        return buffer && !buffer->is_borrowed ? buffer : NULL;
    }
    PtxBuffer *near = NULL;
    for (size_t i = 0; i < memory->buffer_count; i++) {
        PtxBuffer *buffer = memory->buffers[i];
        if (buffer && address - buffer->address < buffer->bytes) {
            return buffer;
        }
        near = buffer && address - buffer->address < buffer->bytes + PTX_PAGE_BYTES ? buffer : near;
    }
    return near;
}

void *ptx_bytes_at(const PtxMemory *memory, uint64_t address, size_t count) {
    PtxBuffer *buffer = ptx_buffer_near(memory, address);
    const uint64_t offset = buffer ? address - buffer->address : 0;
    if (!buffer || offset > buffer->bytes || count > buffer->bytes - offset) {
        return NULL;
    }
    if (!buffer->was_fetched) {
        buffer->was_fetched = true;
    }
    for (size_t at = offset - offset % PTX_PAGE_BYTES; buffer->fill && at < offset + count;
         at += PTX_PAGE_BYTES) {
        ptx_fill_page(buffer, at);
    }
    return buffer->data + offset;
}

uint64_t ptx_add_texture(PtxMemory *memory, const PtxTexture *texture) {
    memory->textures = grow_array(memory->textures, memory->texture_count, sizeof *texture);
    memory->textures[memory->texture_count++] = *texture;
    return memory->texture_count;
}
