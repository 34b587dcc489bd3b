// NN_name.html: one lab's handout, with this run's plots, tables and claims, and its code.
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "results/html/caveats.h"
#include "results/html/html.h"
#include "results/html/pages.h"
#include "results/html/tables.h"
#include "results/html/wording.h"
#include "results/kernel_lines.h"

static void add_header(Text *page, const LabResults *lab, const char *heading) {
    const Caveats caveats = caveats_of(lab);
    char *day = format_string("%.10s", csv_get(&lab->claims, "date"));
    html_add(page,
             "<header>\n<p class=\"brand\"><a href=\"./index.html\">warplab: all labs</a></p>\n"
             "<h1>%s</h1>\n<p class=\"origin\">This run: %s%s, %s.</p>\n",
             heading, caveats & (CAVEAT_RECORDED | CAVEAT_EDITED) ? "" : "measured on ",
             csv_get(&lab->claims, "gpu"), day);
    html_explain_caveats(page, caveats);
    text_add(page, "</header>\n");
    free(day);
}

// Returns the name of the copy that it links to, or NULL for a lab that has no handout.
static char *add_link_to_handout(Text *page, const LabResults *lab) {
    html_add(page, "<p class=\"question\">%s</p>\n", csv_get(&lab->claims, "question"));
    char *path = handout_path(lab);
    char *name = is_file(path) ? format_string("%s_README.md", csv_get(&lab->claims, "lab")) : NULL;
    if (name) {
        html_add(page,
                 "<p class=\"notice\">Read <a href=\"./%s\">the handout</a> first. To have it on "
                 "this page, with its pictures, install cmark-gfm and run the lab again.</p>\n",
                 name);
    }
    free(path);
    return name;
}

static void add_kernel_lines(Text *page, const Sources *sources, const LabResults *lab,
                             const CsvTable *table) {
    Strings lines = kernel_lines(sources, table, csv_get(&lab->claims, "kernels"));
    for (size_t i = 0; i < lines.count; i++) {
        text_add(page, i == 0 ? "<pre><code>" : "\n");
        html_add_code(page, lines.items[i], strlen(lines.items[i]));
    }
    text_add(page, lines.count > 0 ? "</code></pre>\n" : "");
    strings_free(&lines);
}

// A plot has its finding as its title. Without one, the finding and the open table take its place.
static void add_experiment(Text *page, const Course *course, const LabResults *lab,
                           const CsvTable *table) {
    const char *heading = csv_get(table, "heading");
    const char *finding = csv_get(table, "finding");
    char *stem = table_file_stem(csv_get(&lab->claims, "lab"), csv_get(table, "table"));
    html_add(page, "<article>\n<h3>%s</h3>\n", question_of(table));
    add_kernel_lines(page, &course->sources, lab, table);
    html_begin_answer(page, "The result");
    const bool has_plot = html_add_plot(page, course->folder, stem, finding);
    if (!same_string(finding, heading)) {
        html_add(page, "<p class=\"finding\">%s</p>\n", finding);
    }
    html_add_data(page, table, stem, !has_plot);
    text_add(page, "</details>\n</article>\n");
    free(stem);
}

static void add_experiments(Text *page, const Course *course, const LabResults *lab) {
    text_add(page, "<section>\n<h2>This run's experiments</h2>\n");
    for (size_t i = 0; i < lab->table_count; i++) {
        add_experiment(page, course, lab, &lab->tables[i]);
    }
    text_add(page, "<h3>Did this card show what the lab claims?</h3>\n");
    html_add_claims(page, &lab->claims);
    text_add(page, "</section>\n");
}

static void add_kernels(Text *page, const CsvTable *claims, const Sources *sources) {
    char *names = current_function_names(csv_get(claims, "kernels"));
    char *rest = NULL;
    for (const char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        const Excerpt excerpt = find_excerpt(sources, name);
        if (excerpt.path) {
            html_add_excerpt(page, &excerpt);
        } else {
            html_add(page, "<p>This copy of warplab has no source for <code>%s</code>.</p>\n",
                     name);
        }
    }
    free(names);
}

// A browser opens the fold when a link leads into it.
static void add_linked_files(Text *page, const Sources *sources, const Strings *linked) {
    for (size_t i = 0; i < sources->paths.count; i++) {
        const char *path = sources->paths.items[i];
        if (strings_contain(linked, path)) {
            html_add(page, "<details><summary>All of %s</summary><pre id=\"%s\"><code>", path,
                     path);
            html_add_code(page, sources->texts.items[i], strlen(sources->texts.items[i]));
            text_add(page, "</code></pre></details>\n");
        }
    }
}

char *lab_as_page(const Course *course, const LabResults *lab, char **copy_name) {
    char *heading = lab_heading(&lab->claims);
    Strings linked = {0};
    Text page = {0};
    html_begin(&page, heading);
    add_header(&page, lab, heading);
    const bool has_handout = html_add_handout(&page, course, lab, &linked);
    *copy_name = has_handout ? NULL : add_link_to_handout(&page, lab);
    add_experiments(&page, course, lab);
    text_add(&page, "<section>\n<h2>The code that matters</h2>\n");
    add_kernels(&page, &lab->claims, &course->sources);
    add_linked_files(&page, &course->sources, &linked);
    text_add(&page, "<p class=\"back\"><a href=\"./index.html\">All labs</a></p>\n</section>\n");
    html_end(&page);
    strings_free(&linked);
    free(heading);
    return text_release(&page);
}
