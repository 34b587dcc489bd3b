#include "results/gnuplot.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/installation.h"
#include "base/process.h"

bool have_gnuplot(void) {
    char *path = find_program("gnuplot");
    const bool found = path != NULL;
    free(path);
    return found;
}

void read_plot_format(TypedOption option, void *target) {
    const char *format = option.value;
    if (!same_string(format, "svg") && !same_string(format, "png") && !same_string(format, "pdf")) {
        fail(STATUS_USAGE, "--plot takes svg, png or pdf, not '%s'", format);
    }
    *(const char **)target = format;
}

// It runs inside the folder, so that the folder's name never passes through gnuplot.
static int run_script(const char *option, const char *script, const char *folder,
                      const char *format, const char *more, Text *messages) {
    char *relative = format_string("plots/%s.gp", script);
    char *path = share_path(relative);
    const char *const argv[] = {"gnuplot", option, "-c", path, ".", format, more, NULL};
    const int status = run_process(
        &(Process){.argv = argv, .folder = folder, .output = messages, .collects_errors = true});
    free(path);
    free(relative);
    return status;
}

static bool draw(const char *script, const char *folder, const char *format, const char *more) {
    Text messages = {0};
    const int status = run_script("--default-settings", script, folder, format, more, &messages);
    if (status != 0 && status != PROCESS_SIGNALLED + SIGINT) { // Ctrl-C is no fault of gnuplot's.
        note("gnuplot failed on plots/%s.gp (status %d). It needs version 5.4 or newer, with the "
             "%s terminal. It said:\n%s",
             more ? more : script, status, format, text_string(&messages));
    }
    text_free(&messages);
    return status == 0;
}

bool draw_plots(const char *script, const char *folder, const char *format) {
    return draw(script, folder, format, NULL);
}

bool draw_guesses(const char *script, const char *folder, const char *format) {
    return !format || !have_gnuplot() || draw("guess", folder, format, script);
}

Strings text_plot(const char *script, const char *folder) {
    Text picture = {0};
    Strings lines = {0};
    if (run_script("--default-settings", script, folder, "text", NULL, &picture) == 0) {
        // A form feed comes between two plots.
        for (const char *line = text_string(&picture); *line; line += strspn(line, "\n\f")) {
            const size_t whole = strcspn(line, "\n\f");
            int length = (int)whole;
            while (length > 0 && line[length - 1] == ' ') {
                length--;
            }
            if (length > 0) {
                strings_add_owned(&lines, format_string("%.*s", length, line));
            }
            line += whole;
        }
    }
    text_free(&picture);
    return lines;
}

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

void show_plots(const char *script, const char *folder) {
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) {
        note("--show needs a display, and there is none; open index.html or the SVG files");
    } else if (run_script("--persist", script, folder, "window", NULL, NULL) != 0) {
        note("gnuplot could not open a window; that takes the package gnuplot-qt or gnuplot-x11");
    }
}
