#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "cli/explain/build.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/children.h"
#include "base/files.h"
#include "base/installation.h"
#include "base/memory.h"
#include "base/scratch.h"
#include "base/terminal.h"
#include "base/text_file.h"
#include "compiler/headers.h"
#include "compiler/nvcc.h"

enum { MOST_PTX_BYTES = 256 << 20, TARGET_WITHOUT_BULK_COPIES = 80 };

// One file's compilation, which leaves the object, the PTX and the log in a folder of its own.
typedef struct {
    const char *nvcc;
    char *folder, *object;
    Strings words;
} Unit;

// With these the host's code has line tables, and calls queue/host_accesses.c for each load and
// store.
#define WATCH_HOST                                                                                 \
    "-Xcompiler=-g1,-fsanitize=thread,-U_FORTIFY_SOURCE,-fno-builtin-memcpy,-fno-builtin-memset,"  \
    "-fno-optimize-sibling-calls"

// GCC 11 and later can also tell a volatile access, and leave out a call for each function.
#define WATCH_HOST_BETTER                                                                          \
    "-Xcompiler=--param=tsan-distinguish-volatile=1,--param=tsan-instrument-func-entry-exit=0,-"   \
    "Wno-tsan"

static bool can_watch_host_better(const char *nvcc) {
    Text log = {0};
    const int status = run_nvcc(
        nvcc, (const char *const[]){WATCH_HOST_BETTER, "-E", "-x", "c++", "/dev/null", NULL}, &log);
    text_free(&log);
    return status == 0;
}

static Unit plan_unit(const ExplainRequest *request, const Program *program, size_t index) {
    Unit unit = {program->toolkit.nvcc,
                 format_string("%s/%d-%zu", program->folder, program->target, index)};
    unit.object = join_path(unit.folder, "object.o");
    must_write_file(unit.folder, "log", &(Text){0});
    strings_add_all(&unit.words,
                    (const char *const[]){"-c", "-lineinfo", "-Xptxas=-v", "-Xcompiler=-fPIC",
                                          WATCH_HOST, "-Wno-deprecated-gpu-targets", "--keep",
                                          "--keep-dir", unit.folder, "-o", unit.object, NULL});
    strings_add_owned(&unit.words, format_string("-arch=sm_%d", program->target));
    strings_add_all(&unit.words, (const char *const *)request->flags.items);
    add_source_file(&unit.words, request->files.items[index], unit.folder);
    return unit;
}

static void compile_unit(const void *units, size_t index) {
    const Unit *unit = (const Unit *)units + index;
    Text log = {0};
    run_nvcc(unit->nvcc, (const char *const *)unit->words.items, &log);
    must_write_file(unit->folder, "log", &log);
    text_free(&log);
}

// Returns false if there is no file with that ending.
static bool read_product(const Unit *unit, const char *ending, Text *contents) {
    Strings names = {0};
    list_folder(unit->folder, &names);
    size_t i = 0;
    while (i < names.count && !ends_with(names.items[i], ending)) {
        i++;
    }
    char *path = i < names.count ? join_path(unit->folder, names.items[i]) : NULL;
    if (path && !read_file(path, MOST_PTX_BYTES, contents)) {
        fail(STATUS_USAGE, "cannot read %s (%s); try a smaller program", path, strerror(errno));
    }
    const bool is_there = path != NULL;
    free(path);
    strings_free(&names);
    return is_there;
}

static void take_unit(const Unit *unit, const char *file, Program *program) {
    Text log = {0};
    read_product(unit, "log", &log);
    if (!is_file(unit->object)) {
        clear_progress();
        fputs(text_string(&log), stderr);
        fail(STATUS_USAGE,
             "nvcc could not compile %s; mend what it says above, or give it the flags that it "
             "needs after --",
             file);
    }
    static const char call[] = "cudaStreamCreateWith";
    Text object = {0};
    read_product(unit, "object.o", &object);
    program->has_non_blocking_streams |=
        memmem(object.bytes, object.length, call, strlen(call)) != NULL;
    text_free(&object);
    BuiltModule module = {0};
    if (read_product(unit, ".ptx", &module.ptx)) {
        read_report(log.bytes, log.length, &module.usage); // A file may well have no kernel.
        program->modules = grow_array(program->modules, program->module_count, sizeof module);
        program->modules[program->module_count++] = module;
    }
    text_free(&log);
}

static Strings find_system_folders(const char *nvcc) {
    Text log = {0};
    run_nvcc(nvcc, (const char *const[]){LIST_HEADER_FOLDERS, "-E", "-x", "c++", "/dev/null", NULL},
             &log);
    const Strings folders = take_header_folders(&log);
    text_free(&log);
    return folders;
}

// A card that the toolkit has dropped gets code for the oldest that it has.
static int32_t choose_target(const Toolkit *toolkit, const WlArch *arch) {
    int32_t target = 0;
    for (int32_t wanted = arch->major * 10 + arch->minor; target == 0; wanted++) {
        target = nearest_target(toolkit, wanted);
    }
    if (target / 10 != arch->major) {
        note("this toolkit cannot compile for %d.%d, so the registers are those of sm_%d",
             arch->major, arch->minor, target);
    }
    return target;
}

// Fills the program's modules, and returns the paths of its objects.
static Strings compile_files(const ExplainRequest *request, Program *program) {
    progress("compiling");
    const size_t count = request->files.count;
    Unit *units = allocate(count, sizeof *units);
    const bool watches_better = can_watch_host_better(program->toolkit.nvcc);
    for (size_t i = 0; i < count; i++) {
        units[i] = plan_unit(request, program, i);
        if (watches_better) {
            strings_add(&units[i].words, WATCH_HOST_BETTER);
        }
    }
    run_jobs(compile_unit, units, count, default_jobs());
    Strings objects = {0};
    for (size_t i = 0; i < count; i++) {
        take_unit(&units[i], request->files.items[i], program);
        strings_add_owned(&objects, units[i].object);
        strings_free(&units[i].words);
        free(units[i].folder);
    }
    free(units);
    return objects;
}

static void drop_modules(Program *program) {
    for (size_t i = 0; i < program->module_count; i++) {
        text_free(&program->modules[i].ptx);
        report_free(&program->modules[i].usage);
    }
    free(program->modules);
    program->modules = NULL;
    program->module_count = 0;
}

// From 9.0 on, CUDA 13's thrust::transform uses bulk copies, which the executor lacks.
static bool has_bulk_transform(const Program *program) {
    bool has = false;
    for (size_t i = 0; i < program->module_count; i++) {
        const char *ptx = text_string(&program->modules[i].ptx);
        has |= strstr(ptx, "cp.async.bulk") && strstr(ptx, "transform_kernel");
    }
    return has;
}

Program build_program(const ExplainRequest *request) {
    Program program = {.toolkit = find_toolkit()};
    if (!program.toolkit.nvcc) {
        fail(STATUS_USAGE, "explain needs nvcc, though no GPU: %s", program.toolkit.problem);
    }
    program.target = choose_target(&program.toolkit, &request->card.arch);
    program.folder = new_scratch_folder();
    Strings objects = compile_files(request, &program);
    if (has_bulk_transform(&program)) {
        clear_progress();
        note("for sm_%d, Thrust's transform has instructions that cannot be run here, so the code "
             "and the registers are those of sm_%d",
             program.target, TARGET_WITHOUT_BULK_COPIES);
        program.target = TARGET_WITHOUT_BULK_COPIES;
        drop_modules(&program);
        strings_free(&objects);
        objects = compile_files(request, &program);
    }
    program.library =
        link_with_runtime(program.toolkit.nvcc, &objects, &request->flags, program.folder);
    program.system_folders = find_system_folders(program.toolkit.nvcc);
    clear_progress();
    strings_free(&objects);
    return program;
}

void program_free(Program *program) {
    drop_modules(program);
    free(program->library);
    strings_free(&program->system_folders);
    toolkit_free(&program->toolkit);
    remove_scratch_folder(program->folder);
}
