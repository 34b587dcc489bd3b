// A library's call as queued work: the bounds of its arrays, their footprints, and whether they are
// unwritten or void.
#include "cli/explain/libraries/operands.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/explain/repeats/repeats.h"

LibraryCalls *count_library_call(const char *call) {
    Journal *journal = running_journal();
    LibraryCalls *calls = journal->library_calls;
    while (calls->count > 0 && !same_string(calls->name, call)) {
        calls++;
    }
    snprintf(calls->name, sizeof calls->name, "%s", call);
    calls->count++;
    return calls;
}

QueuedWork *begin_library_work(const char *call, SimStream *stream) {
    QueuedWork *work = begin_work(stream, BY_CALL, call, NULL);
    leave_untimed(work);
    end_chain(running_journal());
    return work;
}

void each_stretch(const Matrices *operand, VisitStretch *visit, void *context) {
    const int64_t width = (int64_t)sim_bytes_of(operand->array.type);
    int64_t start = (int64_t)(operand->array.address - operand->buffer->address);
    int64_t sizes[SIM_AXES], steps[SIM_AXES];
    for (size_t axis = 0; axis < SIM_AXES; axis++) {
        sizes[axis] = operand->array.steps[axis] ? operand->sizes[axis] : 1;
        steps[axis] = sizes[axis] > 1 ? llabs(operand->array.steps[axis]) * width : 0;
        start -= operand->array.steps[axis] < 0 ? (sizes[axis] - 1) * steps[axis] : 0;
    }
    int64_t bytes = width; // Axes that leave no gaps are joined, in whatever order they fit.
    for (size_t turn = 0; turn < (size_t)SIM_AXES * SIM_AXES; turn++) {
        const size_t axis = turn % SIM_AXES;
        if (steps[axis] == bytes) {
            bytes *= sizes[axis];
            sizes[axis] = 1;
        }
    }
    for (int64_t batch = 0; batch < sizes[SIM_BATCHES]; batch++) {
        for (int64_t column = 0; column < sizes[SIM_COLUMNS]; column++) {
            for (int64_t row = 0; row < sizes[SIM_ROWS]; row++) {
                const int64_t offset = start + row * steps[SIM_ROWS] + column * steps[SIM_COLUMNS] +
                                       batch * steps[SIM_BATCHES];
                visit(context, operand->buffer, (size_t)offset, (size_t)bytes);
            }
        }
    }
}

PRINTF_LIKE(4, 5)
static void report(const QueuedWork *work, HostFaultKind kind, const PtxBuffer *buffer,
                   const char *format, ...) {
    HostFault fault = {kind, .later = work->party};
    if (buffer) {
        describe_buffer(buffer, &fault);
    }
    va_list values;
    va_start(values, format);
    vsnprintf(fault.words, sizeof fault.words, format, values);
    va_end(values);
    add_host_fault(&fault);
}

// The sums are in doubles, since bad arguments can overflow any integer.
static bool find_operand(const QueuedWork *work, Matrices *operand, const char *verb) {
    const PtxMemory *memory = running_journal()->memory;
    const SimArray *array = &operand->array;
    const size_t width = sim_bytes_of(array->type);
    double lowest = 0, highest = 0;
    for (size_t axis = 0; axis < SIM_AXES; axis++) {
        const double reach = (double)(operand->sizes[axis] - 1) * (double)array->steps[axis];
        *(reach < 0 ? &lowest : &highest) += reach;
    }
    PtxBuffer *buffer = operand->buffer = ptx_buffer_near(memory, array->address);
    if (!buffer) {
        set_kernel_error(PTX_ILLEGAL_ADDRESS);
        report(work, HOST_STRAY_OPERAND, NULL,
               "%s %s where the GPU has no memory. See that it is not null, the host's, or freed",
               verb, array->name);
        return false;
    }
    const size_t alignment = operand->is_in_pairs ? 2 * width : width;
    if (array->address % alignment != 0) {
        set_kernel_error(PTX_MISALIGNED_ADDRESS);
        report(work, HOST_MISALIGNED_OPERAND, buffer,
               "%s %s at an address in %s that is not a multiple of %zu bytes", verb, array->name,
               buffer->name, alignment);
        return false;
    }
    const int64_t first = (int64_t)(array->address - buffer->address) / (int64_t)width;
    const size_t length = buffer->bytes / width;
    lowest += (double)first;
    highest += (double)first;
    if (lowest < 0 || highest >= (double)length) {
        report(work, HOST_STRAY_OPERAND, buffer,
               "%s %s as far as element %.0f of %s, whose length is %zu (in elements of %zu "
               "bytes). %s",
               verb, array->name, lowest < 0 ? lowest : highest, buffer->name, length, width,
               operand->sizes[SIM_COLUMNS] > 1 && operand->sizes[SIM_ROWS] > 1
                   ? "cuBLAS keeps a matrix column by column, and its leading dimension is the "
                     "step from one column to the next"
                   : "Its size counts elements, and not bytes");
        return false;
    }
    const size_t before = (size_t)((double)first - lowest) * width;
    operand->data = (uint8_t *)ptx_bytes_at(memory, array->address - before,
                                            (size_t)(highest - lowest + 1) * width) +
                    before;
    return true;
}

typedef struct {
    QueuedWork *work;
    size_t unwritten_bytes;
} Reading;

static void read_stretch(void *context, PtxBuffer *buffer, size_t offset, size_t bytes) {
    Reading *reading = context;
    add_footprint(reading->work, buffer, offset, bytes, USE_READ);
    reading->unwritten_bytes += ptx_count_unwritten(buffer, offset, bytes);
}

bool open_input(QueuedWork *work, Matrices *operand) {
    if (!operand->array.name) {
        return true;
    }
    if (!find_operand(work, operand, "reads")) {
        return false;
    }
    Reading reading = {work};
    each_stretch(operand, read_stretch, &reading);
    work->has_read_void |= operand->buffer->is_void;
    if (reading.unwritten_bytes > 0 && !operand->buffer->is_void) {
        report(work, HOST_UNWRITTEN_OPERAND, operand->buffer,
               "reads %s of %s that nothing has written, in %s. Fresh memory holds whatever was "
               "there, so write, copy or clear it first%s",
               counted((int64_t)reading.unwritten_bytes, "byte").text, operand->array.name,
               operand->buffer->name,
               same_string(operand->array.name, "C") ? "; or make beta 0, and C is not read" : "");
    }
    return true;
}

static void add_written_footprint(void *work, PtxBuffer *buffer, size_t offset, size_t bytes) {
    add_footprint(work, buffer, offset, bytes, USE_WRITE);
}

bool open_output(QueuedWork *work, Matrices *operand) {
    const bool is_found = !operand->array.name || find_operand(work, operand, "writes");
    if (is_found && operand->buffer) {
        each_stretch(operand, add_written_footprint, work);
    }
    return is_found;
}

static void mark_stretch(void *all_bytes, PtxBuffer *buffer, size_t offset, size_t bytes) {
    ptx_mark_written(buffer, offset, bytes);
    *(size_t *)all_bytes += bytes;
}

void end_library_work(QueuedWork *work, const Matrices *output) {
    PtxBuffer *buffer = output->buffer;
    size_t bytes = 0;
    if (buffer && output->data) {
        each_stretch(output, mark_stretch, &bytes);
        buffer->is_void = work->has_read_void || (buffer->is_void && bytes < buffer->bytes);
    } else if (buffer) { // It has been reported, and its unwritten bytes are the same fault.
        ptx_clear_unwritten(buffer);
        note_contents(buffer, NULL);
    }
    running_journal()->has_received_void |=
        work->has_read_void && (!buffer || host_can_reach(buffer));
    end_work(work);
}
