// Tells a source that does not compile from a machine that failed while compiling it. nvcc's exit
// status is the same for both, so its log is the only evidence. Each line is given to the first
// pattern that fits it, and the gravest line decides: the machine, then a limit, then the source. A
// log with no such line means that the compiler was killed.
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "exercise/compile.h"

typedef enum { NO_SIGN, THE_SOURCE, A_LIMIT, THE_MACHINE } Culprit;

typedef struct {
    const char *pattern; // Of a whole line.
    Culprit culprit;
    const char *machine_fault;
} Sign;

// Compilers run with LC_ALL=C, so these are their words on any machine. The lines that can quote
// the source come first.
static const Sign line_signs[] = {
    {" *", NO_SIGN},
    {"*: #error*", THE_SOURCE},
    {"*: warning*", NO_SIGN},
    {"*: note: *", NO_SIGN},
    {"*): error*", THE_SOURCE},
    {"*: No space left on device", THE_MACHINE, "the disk with TMPDIR is full"},
    {"*: Disk quota exceeded", THE_MACHINE, "the disk with TMPDIR is full"},
    {"*: Input/output error", THE_MACHINE, "a disk failed"},
    {"*: Stale file handle", THE_MACHINE, "a disk failed"},
    {"*: Read-only file system", THE_MACHINE, "a disk failed"},
    {"*: Cannot allocate memory", THE_MACHINE, "the machine ran out of memory"},
    {"*: Resource temporarily unavailable", THE_MACHINE, "no more processes could be started"},
    {"*: Too many open files*", THE_MACHINE, "no more files could be opened"},
    {"*out of memory*", A_LIMIT},
    {"*memory exhausted*", A_LIMIT},
    {"*File size limit exceeded*", A_LIMIT},
    {"*[Mm]emory allocation failure*", A_LIMIT},
    // nvcc and gcc only start the programs that read the source, and report how those ended.
    {"nvcc *", NO_SIGN},
    {"* signal terminated program *", NO_SIGN},
    {"*[Ee]rror*", THE_SOURCE},
    {"*fatal*", THE_SOURCE},
};

Blame blame_for_log(const char *log) {
    Sign gravest = {.machine_fault = "the compiler was stopped, or gave no reason for failing"};
    const Sign *const end = line_signs + COUNT_OF(line_signs);
    char *lines = copy_string(log);
    char *rest = NULL;
    for (const char *line = strtok_r(lines, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        const Sign *sign = line_signs;
        while (sign < end && fnmatch(sign->pattern, line, 0) != 0) {
            sign++;
        }
        if (sign < end && sign->culprit > gravest.culprit) {
            gravest = *sign;
        }
    }
    free(lines);
    // A static_assert can print any line, so an error at a line of the source outweighs the rest.
    return strstr(log, "): error") ? (Blame){0}
                                   : (Blame){gravest.culprit == A_LIMIT, gravest.machine_fault};
}
