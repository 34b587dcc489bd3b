// Two mendings of a zip file's headers, for members whose names are UTF-8 and not plain ASCII.
//
// A zip file says of each member which system packed it. If that is DOS, OS/2 or Windows, unzip
// takes the name for code page 437, and "ü" comes out as "++". Moodle says OS/2. No option of
// unzip's prevents that, so it is given a copy that says Unix.
//
// A flag tells other readers that a name is UTF-8. zip sets it only on a machine that has the
// locale en_US.UTF-8, so it is set here.
#include "cli/grade/zip_names.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "cli/grade/names.h"

enum { DOS = 0, UNIX = 3, OS_2 = 6, WINDOWS = 11 };
enum { END_BYTES = 22, LOCATOR_BYTES = 20, END_64_BYTES = 56, ENTRY_BYTES = 46, LOCAL_BYTES = 30 };
enum { MOST_COMMENT_BYTES = 0xFFFF };

typedef struct {
    char *bytes;
    size_t size;
} ZipFile;

static size_t number_at(const ZipFile *zip, size_t place, size_t width) {
    size_t number = 0;
    while (width > 0) {
        number = number << 8 | (uint8_t)zip->bytes[place + --width];
    }
    return number;
}

static bool has_record(const ZipFile *zip, size_t place, const char *signature, size_t length) {
    return place < zip->size && length <= zip->size - place &&
           memcmp(zip->bytes + place, signature, 4) == 0;
}

// Where the list of members starts. The last record tells, or the 64-bit one that it points to.
static size_t find_directory(const ZipFile *zip) {
    for (size_t back = END_BYTES; back <= zip->size && back <= END_BYTES + MOST_COMMENT_BYTES;
         back++) {
        const size_t end = zip->size - back;
        if (has_record(zip, end, "PK\5\6", END_BYTES)) {
            const size_t locator = end - LOCATOR_BYTES;
            const size_t end_64 = has_record(zip, locator, "PK\6\7", LOCATOR_BYTES)
                                      ? number_at(zip, locator + 8, 8)
                                      : zip->size;
            return has_record(zip, end_64, "PK\6\6", END_64_BYTES) ? number_at(zip, end_64 + 48, 8)
                                                                   : number_at(zip, end + 16, 4);
        }
    }
    return zip->size;
}

static bool is_utf8_beyond_ascii(const char *bytes, size_t count) {
    char *name = format_string("%.*s", (int)count, bytes);
    bool is_ascii = true;
    for (const char *c = name; *c; c++) {
        is_ascii &= (uint8_t)*c < 0x80;
    }
    const bool is_it = !is_ascii && is_utf8(name);
    free(name);
    return is_it;
}

// Changes the member whose entry in the directory starts there. Returns whether it did.
typedef bool Mending(const ZipFile *zip, size_t entry);

static bool say_unix(const ZipFile *zip, size_t entry) {
    char *system = &zip->bytes[entry + 5];
    if (*system != DOS && *system != OS_2 && *system != WINDOWS) {
        return false;
    }
    *system = UNIX;
    return true;
}

// The flags stand in the directory, and again before the member's data.
static bool say_utf8(const ZipFile *zip, size_t entry) {
    enum { UTF8_FLAG = 0x08 };
    const size_t local = number_at(zip, entry + 42, 4);
    if (!has_record(zip, local, "PK\3\4", LOCAL_BYTES)) {
        return false;
    }
    zip->bytes[entry + 9] |= UTF8_FLAG;
    zip->bytes[local + 7] |= UTF8_FLAG;
    return true;
}

// Returns whether anything changed. A damaged file is left for unzip to complain of.
static bool mend_members(const ZipFile *zip, Mending *mend) {
    bool has_changed = false;
    for (size_t entry = find_directory(zip); has_record(zip, entry, "PK\1\2", ENTRY_BYTES);) {
        const size_t name = entry + ENTRY_BYTES;
        const size_t length = number_at(zip, entry + 28, 2);
        if (length <= zip->size - name && is_utf8_beyond_ascii(zip->bytes + name, length)) {
            has_changed |= mend(zip, entry);
        }
        // The extra fields and a comment follow the name.
        entry = name + length + number_at(zip, entry + 30, 2) + number_at(zip, entry + 32, 2);
    }
    return has_changed;
}

void flag_utf8_names(Text *zip) {
    mend_members(&(ZipFile){zip->bytes, zip->length}, say_utf8);
}

const char *protect_utf8_names(const char *path) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return strerror(errno);
    }
    struct stat status;
    bool is_good = fstat(file, &status) == 0;
    if (is_good && status.st_size > 0) {
        ZipFile zip = {.size = (size_t)status.st_size};
        zip.bytes = mmap(NULL, zip.size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
        is_good = zip.bytes != MAP_FAILED; // NOLINT(performance-no-int-to-ptr): the system's macro.
        if (is_good) {
            is_good = !mend_members(&zip, say_unix) || write_file(path, zip.bytes, zip.size);
            munmap(zip.bytes, zip.size);
        }
    }
    const char *problem = is_good ? NULL : strerror(errno);
    close(file);
    return problem;
}
