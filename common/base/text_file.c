#include "base/text_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/decode.h"
#include "base/files.h"

const char not_plain_text[] = "it is not plain text (save it as UTF-8)";

static void add_with_plain_line_ends(Text *text, const char *rest) {
    while (*rest) {
        const size_t length = strcspn(rest, "\r");
        text_add_bytes(text, rest, length);
        rest += length;
        if (*rest == '\r') {
            text_add(text, "\n");
            rest += rest[1] == '\n' ? 2 : 1;
        }
    }
}

const char *read_text_file(const char *path, Text *text) {
    // Opening a named pipe would wait for ever.
    if (access(path, F_OK) == 0 && !is_file(path)) {
        return "it is not an ordinary file";
    }
    Text raw = {0};
    if (!read_file(path, MOST_TEXT_FILE_BYTES, &raw)) {
        const int error = errno;
        text_free(&raw);
        return error == EFBIG    ? "it is larger than 256 KB"
               : error == ENOENT ? "there is no such file"
                                 : strerror(error);
    }
    Text decoded = {0};
    const bool is_text =
        decode_bytes(raw.bytes, raw.length, &decoded) && strlen(decoded.bytes) == decoded.length;
    if (is_text) {
        add_with_plain_line_ends(text, decoded.bytes);
    }
    text_free(&decoded);
    text_free(&raw);
    return is_text ? NULL : not_plain_text;
}

char *must_read_text_file(const char *path) {
    Text text = {0};
    const char *problem = read_text_file(path, &text);
    if (problem) {
        fail(STATUS_USAGE, "cannot read %s because %s", path, problem);
    }
    return text_release(&text);
}

void must_write_file(const char *folder, const char *name, const Text *text) {
    char *path = join_path(folder, name);
    if (!make_folders(folder) || !write_file(path, text_string(text), text->length)) {
        fail(STATUS_FAILED,
             "cannot write %s (%s); make room, or use a folder that you may write to", path,
             strerror(errno));
    }
    free(path);
}

const char *source_line(const Text *text, int32_t number) {
    const char *start = text_string(text);
    for (; number > 1 && strchr(start, '\n'); number--) {
        start = strchr(start, '\n') + 1;
    }
    return start;
}
