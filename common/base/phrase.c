#include "base/phrase.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

Phrase phrase(const char *format, ...) {
    Phrase result;
    va_list values;
    va_start(values, format);
    vsnprintf(result.text, sizeof result.text, format, values);
    va_end(values);
    return result;
}

Phrase grouped(int64_t number) {
    return number < 1000 ? phrase("%lld", (long long)number)
                         : phrase("%s,%03d", grouped(number / 1000).text, (int)(number % 1000));
}

Phrase counted(int64_t count, const char *noun) {
    return phrase("%s %s%s", grouped(count).text, noun, count == 1 ? "" : "s");
}

Phrase percent(double fraction) {
    return phrase("%g%%", round(fraction * 1000) / 10);
}
