// The explanation as one self-contained page.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/scratch.h"
#include "cli/explain/explanation.h"
#include "cli/occupancy/wording.h"
#include "results/gnuplot.h"
#include "results/html/html.h"
#include "results/owned.h"
#include "results/warp_picture.h"

#define BRAND "<p class=\"brand\">warplab explain</p>"
enum { MOST_PAGE_BYTES = 256 << 20, MOST_SHOWN_OUTPUT = 64 << 10 };

void check_page_folder(const char *folder) {
    char *path = join_path(folder, "index.html");
    Text page = {0};
    if (access(path, F_OK) == 0 &&
        !(read_file(path, MOST_PAGE_BYTES, &page) && strstr(text_string(&page), BRAND))) {
        fail(STATUS_USAGE,
             "%s is not a page of explain's, and would be replaced; give --out another folder",
             path);
    }
    require_replaceable(folder, (const char *const[]){"index.html", NULL});
    if (!make_folders(folder) || access(folder, W_OK) != 0) {
        fail(STATUS_USAGE, "cannot write in %s; give --out another folder", folder);
    }
    text_free(&page);
    free(path);
}

static void add_row(Text *page, RowKind kind, const char *row) {
    html_add(page,
             kind == ROW_WASTE   ? "<mark>%s</mark>\n"
             : kind == ROW_COUNT ? "<i>%s</i>\n"
             : kind == ROW_FILE  ? "<b>%s</b>\n"
                                 : "%s\n",
             row);
}

static void add_list(Text *page, const char *title, const Strings *sentences) {
    if (sentences->count > 0) {
        html_add(page, "<h2>%s</h2>\n", title);
    }
    for (size_t i = 0; i < sentences->count; i++) {
        html_add(page, "<p class=\"notice\">%s</p>\n", sentences->items[i]);
    }
}

// The line that wastes the most, or if none wastes any, the one that moves the most.
static size_t worst_line(const PtxCounts *counts) {
    size_t worst = 0;
    double most = 0;
    for (size_t i = 0; i < counts->line_count; i++) {
        const PtxLineCounts *line = &counts->lines[i];
        const PtxTraffic traffic = line->traffic[line->worst.kind];
        const double weight =
            (double)(traffic.actual - traffic.ideal) + 1e-6 * (double)traffic.actual;
        worst = weight > most ? i : worst;
        most = weight > most ? weight : most;
    }
    return worst;
}

static void add_picture(Text *page, const KernelEntry *kernel) {
    const size_t index = worst_line(&kernel->counts);
    const PtxRequest *worst = &kernel->counts.lines[index].worst;
    if (worst->lanes && have_gnuplot()) {
        char *folder = new_scratch_folder();
        const Phrase caption =
            phrase("The worst warp's %s on line %d, counted on the CPU",
                   traffic_names[worst->kind].words, ptx_line(kernel->code->module, index).number);
        write_warp_picture(folder, &worst->access, worst->lanes,
                           worst->kind == PTX_SHARED_LOAD    ? WARP_SHARED_LOAD
                           : worst->kind == PTX_SHARED_STORE ? WARP_SHARED_STORE
                                                             : WARP_GLOBAL,
                           caption.text);
        if (draw_plots("warp", folder, "svg")) {
            html_add_plot(page, folder, "warp", caption.text);
        }
        remove_scratch_folder(folder);
    }
}

static void add_findings(Text *page, const ExplainedKernel *kernel,
                         const KernelFindings *findings) {
    for (size_t i = 0; i < findings->count; i++) {
        const KernelFinding *finding = &findings->items[i];
        char *heading = finding_heading(kernel, finding);
        html_add(page,
                 "<h3>%s. %s</h3>\n<p>%s</p>\n<p><b>Cure:</b> %s See lab %s.</p>\n<p><b>Gain:</b> "
                 "%s.</p>\n",
                 phrase("%zu", i + 1).text, heading, finding->text, finding->cure, finding->lab,
                 finding_gain(kernel, finding).text);
        free(heading);
    }
}

// With no row, the headings.
static void add_time_row(Text *page, const Explanation *explanation, const TimeRow *row) {
    text_add(page, "<tr>");
    for (TimeColumn column = 0; column < TIME_COLUMNS; column++) {
        if (column != COLUMN_MEASURED || explanation->has_measured_times) {
            html_add(page,
                     !row                                       ? "<th>%s</th>"
                     : row->is_variant && column == COLUMN_NAME ? "<td>&emsp;%s</td>"
                                                                : "<td>%s</td>",
                     row ? time_cell(row, column).text : time_headings[column]);
        }
    }
    text_add(page, "</tr>\n");
}

static void add_table(Text *page, const Explanation *explanation) {
    text_add(page, "<section>\n<h2>" TIMES_TITLE "</h2>\n<div class=\"wide\"><table>\n<thead>");
    add_time_row(page, explanation, NULL);
    text_add(page, "</thead>\n");
    for (size_t i = 0; i < explanation->row_count; i++) {
        add_time_row(page, explanation, &explanation->rows[i]);
    }
    char *words = times_note(explanation);
    html_add(page, "</table></div>\n<p>%s</p>\n", words);
    free(words);
    add_findings(page, NULL, &explanation->findings);
    add_time_plots(page, explanation);
    text_add(page, "</section>\n");
}

static void add_kernel(Text *page, const ExplainedKernel *kernel) {
    html_add(page, "<section>\n<h2><code>%s</code></h2>\n<p>%s</p>\n", kernel->brief_name,
             kernel->launch);
    if (kernel->entry->times.count > 0) {
        char *words = where_time_goes(kernel->entry);
        html_add(page, "<p>%s</p>\n", words);
        free(words);
    }
    add_findings(page, kernel, &kernel->entry->findings);
    if (kernel->entry->findings.count == 0 && kernel->verdict) {
        html_add(page, "<p><b>%s</b></p>\n", kernel->verdict);
    }
    text_add(page, "<pre class=\"code\"><code>");
    add_listing(kernel, add_row, page);
    if (kernel->hardware.is_known) {
        text_add(page, "\n");
        add_counter_table(&kernel->entry->counts, &kernel->hardware, page);
    }
    text_add(page, "</code></pre>\n");
    add_picture(page, kernel->entry);
    text_add(page, "</section>\n");
}

void write_page(const Explanation *explanation) {
    const ExplainRequest *request = explanation->request;
    const char *title = shown_path(request->files.items[0]);
    Text page = {0};
    html_begin(&page, title);
    html_add(&page, BRAND "\n<h1>%s</h1>\n", title);
    if (explanation->journal->has_skipped_blocks) {
        char *notice = sampling_notice(explanation->journal);
        html_add(&page, "<p class=\"notice\">%s</p>\n", notice);
        free(notice);
    }
    for (size_t i = 0; i < explanation->caveats.count; i++) {
        html_add(&page, "<p class=\"aside\">%s</p>\n", explanation->caveats.items[i]);
    }
    if (*explanation->journal->cannot_run) {
        html_add(&page, "<p class=\"notice\">It could not be run to its end: %s.</p>\n",
                 explanation->journal->cannot_run);
    }
    if (explanation->journal->output.length > 0) {
        char *start = format_string("%.*s", MOST_SHOWN_OUTPUT, explanation->journal->output.bytes);
        html_add(&page,
                 "<details><summary>What the program printed</summary><pre>%s</pre></details>\n",
                 start);
        free(start);
    }
    add_list(&page, "Faults", &explanation->faults);
    add_list(&page, DOUBTS_TITLE, &explanation->doubts);
    if (explanation->row_count > 0) {
        add_table(&page, explanation);
    }
    add_list(&page, "Notes", &explanation->notes);
    for (size_t i = 0; i < explanation->kernel_count; i++) {
        add_kernel(&page, &explanation->kernels[i]);
    }
    html_end(&page);
    if (!write_owned(request->out, "index.html", page.bytes, page.length)) {
        exit(STATUS_FAILED);
    }
    note("wrote %s/index.html%s", request->out,
         have_gnuplot() ? "" : ", without its pictures; for those, " GNUPLOT_CURE);
    text_free(&page);
}
