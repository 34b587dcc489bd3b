#include "results/html/html.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/files.h"
#include "base/installation.h"
#include "base/memory.h"

enum { MOST_EMBEDDED_BYTES = 16 << 20 };

void html_add(Text *page, const char *markup, ...) {
    va_list strings;
    va_start(strings, markup);
    for (const char *place = strstr(markup, "%s"); place; place = strstr(markup, "%s")) {
        text_add_bytes(page, markup, (size_t)(place - markup));
        text_add_html(page, va_arg(strings, const char *));
        markup = place + strlen("%s");
    }
    va_end(strings);
    text_add(page, markup);
}

void html_begin(Text *page, const char *title) {
    html_add(page,
             "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" "
             "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
             "<title>%s</title>\n<style>\n",
             title);
    char *path = share_path("common/results/html/page.css");
    if (!read_file(path, MOST_EMBEDDED_BYTES, page)) {
        note("cannot read %s, so the page is plain; build or install warplab again", path);
    }
    free(path);
    text_add(page, "</style>\n</head>\n<body id=\"top\">\n");
}

void html_end(Text *page) {
    html_add(page, "<footer>Written by warplab %s.</footer>\n</body>\n</html>\n",
             warplab_version());
}

void html_begin_answer(Text *page, const char *what) {
    html_add(page, "<details class=\"answer\"><summary>%s <small>(guess first)</small></summary>\n",
             what);
}

// Three bytes become four digits of six bits each; '=' stands for what is missing at the end.
static void add_base64(Text *page, const Text *file) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const unsigned char *bytes = (const unsigned char *)file->bytes;
    char *encoded = allocate(file->length / 3 + 1, 4), *group = encoded;
    for (size_t start = 0; start < file->length; start += 3, group += 4) {
        const size_t count = file->length - start < 3 ? file->length - start : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            bits |= (uint32_t)bytes[start + i] << (16 - 8 * i);
        }
        group[2] = group[3] = '=';
        for (size_t i = 0; i <= count; i++) {
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        }
    }
    text_add_bytes(page, encoded, (size_t)(group - encoded));
    free(encoded);
}

bool html_add_plot(Text *page, const char *folder, const char *stem, const char *description) {
    char *path = format_string("%s/%s.svg", folder, stem);
    Text svg = {0};
    const bool is_there =
        is_file(path) && read_file(path, MOST_EMBEDDED_BYTES, &svg) && svg.length > 0;
    if (is_there) {
        // With a tabindex a tap gives it the focus, and on a phone the style then enlarges it.
        html_add(page,
                 "<div class=\"plot\" tabindex=\"0\"><img width=\"1280\" height=\"720\" "
                 "alt=\"%s\" src=\"data:image/svg+xml;base64,",
                 description);
        add_base64(page, &svg);
        text_add(page, "\"></div>\n");
    }
    text_free(&svg);
    free(path);
    return is_there;
}
