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
#include "compiler/nvcc.h"

enum { MOST_PTX_BYTES = 256 << 20, TARGET_WITHOUT_BULK_COPIES = 80 };

// One file's compilation, which leaves the object, the PTX and the log in a folder of its own.
typedef struct {
    const char *nvcc;
    char *folder, *object;
    Strings words;
} Unit;

// Whether a source or an object has any of these names.
static bool mentions(const char *path, const char *const *names) {
    Text contents = {0};
    const bool is_read = read_file(path, MOST_PTX_BYTES, &contents) && contents.length > 0;
    while (is_read && *names && !memmem(contents.bytes, contents.length, *names, strlen(*names))) {
        names++;
    }
    text_free(&contents);
    return is_read && *names;
}

static bool any_mentions(const Strings *paths, const char *const *names) {
    bool is_found = false;
    for (size_t i = 0; i < paths->count && !is_found; i++) {
        is_found = mentions(paths->items[i], names);
    }
    return is_found;
}

static bool shares_memory_with_host(const Strings *paths) {
    return any_mentions(paths, (const char *const[]){"cudaMallocManaged", "__managed__",
                                                     "__cudaRegisterManagedVar", "cudaMallocHost",
                                                     "cudaHostAlloc", "cudaHostRegister", NULL});
}

// With these flags the host's code calls queue/host_accesses.c for each load and store. GCC 11 and
// later can also tell a volatile access, and leave out a call for each function.
static void watch_host(Program *program) {
    static const char newer[] = "-Xcompiler=--param=tsan-distinguish-volatile=1,"
                                "--param=tsan-instrument-func-entry-exit=0,-Wno-tsan";
    strings_add(&program->watch_flags, "-Xcompiler=-fsanitize=thread,-U_FORTIFY_SOURCE,"
                                       "-fno-builtin-memcpy,-fno-builtin-memset");
    Text log = {0};
    if (run_nvcc(program->toolkit.nvcc,
                 (const char *const[]){newer, "-E", "-x", "c++", "/dev/null", NULL}, &log) == 0) {
        strings_add(&program->watch_flags, newer);
    }
    text_free(&log);
}

static Unit plan_unit(const ExplainRequest *request, const Program *program, size_t index) {
    Unit unit = {program->toolkit.nvcc,
                 format_string("%s/%d-%zu-%zu", program->folder, program->target,
                               program->watch_flags.count, index)};
    unit.object = join_path(unit.folder, "object.o");
    must_write_file(unit.folder, "log", &(Text){0});
    // -g1 and whole calls let a report find the host's lines. With the protection, an array that is
    // too large for the stack crashes at its end, where that can be told from other crashes.
    strings_add_all(&unit.words,
                    (const char *const[]){"-c", "-lineinfo", "-Xptxas=-v",
                                          "-Xcompiler=-fPIC,-g1,-fno-optimize-sibling-calls",
                                          "-Xcompiler=-fstack-clash-protection",
                                          "-Wno-deprecated-gpu-targets", "--keep", "--keep-dir",
                                          unit.folder, "-o", unit.object, NULL});
    strings_add_owned(&unit.words, format_string("-arch=sm_%d", program->target));
    strings_add_all(&unit.words, (const char *const *)program->watch_flags.items);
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

// The path of the file with that ending, which the caller frees, or NULL.
static char *find_product(const Unit *unit, const char *ending) {
    Strings names = {0};
    list_folder(unit->folder, &names);
    size_t i = 0;
    while (i < names.count && !ends_with(names.items[i], ending)) {
        i++;
    }
    char *path = i < names.count ? join_path(unit->folder, names.items[i]) : NULL;
    strings_free(&names);
    return path;
}

// Returns false if there is none.
static bool read_product(const Unit *unit, const char *ending, Text *contents) {
    char *path = find_product(unit, ending);
    if (path && !read_file(path, MOST_PTX_BYTES, contents)) {
        fail(STATUS_USAGE, "cannot read %s (%s); try a smaller program", path, strerror(errno));
    }
    const bool is_there = path != NULL;
    free(path);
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
    BuiltModule module = {0};
    if (read_product(unit, ".ptx", &module.ptx)) {
        read_report(log.bytes, log.length, &module.usage); // A file may well have no kernel.
        char *cubin = find_product(unit, ".cubin");
        module.machine_code = cubin ? disassemble(unit->nvcc, cubin) : (Text){0};
        free(cubin);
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
    for (size_t i = 0; i < count; i++) {
        units[i] = plan_unit(request, program, i);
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
        text_free(&program->modules[i].machine_code);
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
    // Watching slows the host's code, so it is only for programs that need it. The sources nearly
    // always show that, and the objects settle it.
    if (shares_memory_with_host(&request->files)) {
        watch_host(&program);
    }
    Strings objects = compile_files(request, &program);
    const bool needs_watching = !program.watch_flags.count && shares_memory_with_host(&objects);
    const bool needs_older_target = has_bulk_transform(&program);
    if (needs_watching) {
        watch_host(&program);
    }
    if (needs_older_target) {
        clear_progress();
        note("for sm_%d, Thrust's transform has instructions that cannot be run here, so the code "
             "and the registers are those of sm_%d",
             program.target, TARGET_WITHOUT_BULK_COPIES);
        program.target = TARGET_WITHOUT_BULK_COPIES;
    }
    if (needs_watching || needs_older_target) {
        drop_modules(&program);
        strings_free(&objects);
        objects = compile_files(request, &program);
    }
    program.has_non_blocking_streams =
        any_mentions(&objects, (const char *const[]){"cudaStreamCreateWith", NULL});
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
    strings_free(&program->watch_flags);
    toolkit_free(&program->toolkit);
    remove_scratch_folder(program->folder);
}
