#include "cli/picture/drawing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/scratch.h"
#include "cli/picture/plot_file.h"
#include "results/gnuplot.h"
#include "results/owned.h"
#include "results/plot_files.h"

enum { MOST_PICTURE_BYTES = 64 << 20 };

void read_plot_file(TypedOption option, void *target) {
    const char **path = (const char **)target;
    *path = option.value;
    if (!ends_with(*path, ".svg") && !ends_with(*path, ".png") && !ends_with(*path, ".pdf")) {
        fail(STATUS_USAGE,
             "--plot takes the name of the file to draw in, ending in .svg, .png or .pdf");
    }
    require_replaceable_plot(*path);
}

static bool save(const char *folder, const char *name, const Text *picture) {
    return folder ? write_owned(folder, name, picture->bytes, picture->length)
                  : save_plot(name, picture);
}

// gnuplot works in a scratch folder under fixed names, so the user's file name never reaches it.
static int draw(const char *script, const Text *csv, const char *folder, const char *name) {
    if (!have_gnuplot()) {
        note("there is no plot, since gnuplot is missing; " GNUPLOT_CURE);
        return STATUS_FAILED;
    }
    char *scratch = new_scratch_folder();
    const char *format = strrchr(name, '.') + 1;
    char *data = format_string("%s/%s.csv", scratch, script);
    char *drawn = format_string("%s/%s.%s", scratch, script, format);
    Text picture = {0};
    bool is_done = false;
    if (!write_file(data, csv->bytes, csv->length)) {
        note("cannot write %s (%s); set TMPDIR to a folder with room", data, strerror(errno));
    } else {
        is_done = draw_plot_files(scratch, script, format) &&
                  read_file(drawn, MOST_PICTURE_BYTES, &picture) && save(folder, name, &picture);
    }
    if (is_done) {
        note("drew %s%s%s", folder ? folder : "", folder ? "/" : "", name);
    }
    text_free(&picture);
    free(drawn);
    free(data);
    remove_scratch_folder(scratch);
    return is_done ? STATUS_DONE : STATUS_FAILED;
}

int draw_file(const char *script, const Text *csv, const char *path) {
    return draw(script, csv, NULL, path);
}

int draw_canvas_in(Canvas canvas, const char *folder, const char *name) {
    Text csv = canvas_csv(&canvas);
    const int status = draw("picture", &csv, folder, name);
    text_free(&csv);
    canvas_free(&canvas);
    return status;
}

int draw_canvas(Canvas canvas, const char *path) {
    return draw_canvas_in(canvas, NULL, path);
}
