#include "cli/prose.h"

#include <stdio.h>

#include "base/terminal.h"
#include "base/text.h"

enum { MARGIN = 13 };

Phrase bar(int32_t filled, int32_t width) {
    Phrase marks = {""};
    for (int32_t i = 0; i < width && i + 1 < (int32_t)sizeof marks.text; i++) {
        marks.text[i] = i < filled ? '#' : '.';
    }
    return marks;
}

void heading(const char *title) {
    printf("\n%s%s%s\n", style(STYLE_BOLD), title, style(STYLE_PLAIN));
}

void say(const char *label, const char *format, ...) {
    Text text = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&text, format, values);
    va_end(values);
    print_wrapped(label ? phrase("  %-*s", MARGIN - 2, label).text : "",
                  phrase("%*s", label ? MARGIN : 0, "").text, text_string(&text));
    text_free(&text);
}

Phrase shape_text(Shape shape) {
    return shape.z > 1   ? phrase("%dx%dx%d", shape.x, shape.y, shape.z)
           : shape.y > 1 ? phrase("%dx%d", shape.x, shape.y)
                         : grouped(shape.x);
}
