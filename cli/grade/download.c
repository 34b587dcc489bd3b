#include "cli/grade/download.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/scratch.h"
#include "exercise/catalog.h"

#define METADATA "submission_metadata.yml"
enum { MOST_METADATA_BYTES = 256 << 20, MOST_NAME_BYTES = 200, MOST_STUDENTS = 10000 };

bool stands_for(const char *login, const char *id) {
    const size_t length = strlen(login);
    const size_t wanted = strlen(id);
    if (wanted == 0 || length <= wanted) {
        return wanted > 0 && strcasecmp(login, id) == 0;
    }
    if (strchr(login, '@')) {
        return login[wanted] == '@' && strncasecmp(login, id, wanted) == 0;
    }
    return (strchr("-_", login[length - wanted - 1]) &&
            strcasecmp(login + length - wanted, id) == 0);
}

bool is_login_for(const Download *download, const char *login, const char *id) {
    if (!stands_for(login, id)) {
        return false;
    }
    const size_t before = strchr(login, '@') ? 0 : strlen(login) - strlen(id);
    size_t alike = 0;
    for (size_t i = 0; i < download->count; i++) {
        alike += strncmp(download->students[i].name, login, before) == 0;
    }
    return 2 * alike > download->count;
}

bool is_anonymous(const Download *download) {
    size_t count = 0;
    for (size_t i = 0; i < download->count; i++) {
        count += download->students[i].is_anonymous;
    }
    return 2 * count > download->count;
}

// A file at the top of the download, or a folder there with all that is in it.
typedef struct {
    char *name; // A folder's ends with "/".
    const Item *items;
    size_t count;
    size_t start; // Where the name starts in their paths.
} Top;

// Steps to the next one, which is the first if `top` has no name yet.
static bool next_top(const FileList *listing, Top *top) {
    const Item *first = top->name ? top->items + top->count : listing->items;
    const Item *end = listing->items + listing->count;
    free(top->name);
    top->name = NULL;
    first += first < end && first->path[top->start] == '\0'; // The outer folder itself.
    if (first == end) {
        return false;
    }
    const char *name = first->path + top->start;
    const size_t length = strcspn(name, "/");
    top->name = format_string("%.*s", (int)length + 1, name);
    top->items = first;
    top->count = 1;
    while (name[length] && first + top->count < end &&
           starts_with(first[top->count].path + top->start, top->name)) {
        top->count++;
    }
    return true;
}

// Where the paths start inside a folder that holds the whole class, or 0. A lone folder may also be
// a lone student's.
static size_t outer_folder(const FileList *listing) {
    Top top = {0};
    const bool is_lone = next_top(listing, &top) && top.count == listing->count &&
                         ends_with(top.name, "/") && read_label(top.name).system == SYSTEM_NONE;
    const size_t length = is_lone ? strlen(top.name) : 0;
    bool is_class = is_lone && (listing->zip || has_ending(top.name, "submissions/"));
    free(top.name);
    bool is_student = false;
    for (top = (Top){.start = length}; is_lone && next_top(listing, &top);) {
        is_class |= same_string(top.name, METADATA) || read_label(top.name).system != SYSTEM_NONE;
        is_student |= same_string(top.name, "work/") || same_string(top.name, "labs/") ||
                      (is_lab_name(top.name) && ends_with(top.name, "/"));
    }
    return is_class && !is_student ? length : 0;
}

// The name will be a folder's, beside our own files.
static char *safe_name(const char *name) {
    static const char *const ours[] = {"grades.csv", "gradebook.csv", "review.txt", "return.zip",
                                       "similarity"};
    bool is_taken = !*name || *name == '.';
    for (size_t i = 0; i < COUNT_OF(ours); i++) {
        is_taken |= same_string(name, ours[i]);
    }
    char *safe = format_string("%s%.*s", is_taken ? "_" : "", MOST_NAME_BYTES, name);
    for (char *slash = strchr(safe, '/'); slash; slash = strchr(slash, '/')) {
        *slash = '_';
    }
    return safe;
}

// Finds or adds the student, and gives them the files. Their paths then start `skipped` further on.
static Student *give(Download *download, const char *name, const Top *top, size_t skipped) {
    char *safe = safe_name(name);
    size_t place = download->count;
    while (place > 0 && !same_string(download->students[place - 1].name, safe)) {
        place--;
    }
    if (place == 0) {
        if (download->count == MOST_STUDENTS) {
            fail(STATUS_USAGE, "the download has more than 10,000 students; grade it in parts");
        }
        download->students = grow_array(download->students, download->count, sizeof(Student));
        download->students[download->count] = (Student){
            .name = copy_string(safe), .owner = copy_string(""), .number = copy_string("")};
        place = ++download->count;
    }
    free(safe);
    Student *student = &download->students[place - 1];
    for (size_t i = 0; i < top->count; i++) {
        student->files = grow_array(student->files, student->file_count, sizeof(Item));
        student->files[student->file_count] = top->items[i];
        student->files[student->file_count++].path += top->start + skipped;
    }
    return student;
}

static void add_login(Student *student, const char *login) {
    if (*login && !strings_contain(&student->logins, login)) {
        strings_add(&student->logins, login);
    }
}

static const char *read_item(const Download *download, const Item *item, Text *text) {
    char *path = join_path(download->scratch, "about");
    const char *problem =
        item->bytes > MOST_METADATA_BYTES ? "it is larger than 256 MB" : fetch_item(item, path);
    if (!problem && !read_file(path, MOST_METADATA_BYTES, text)) {
        problem = "reading it failed";
    }
    free(path);
    return problem;
}

// TITLE_USER may have underscores in both halves. The receipt starts "Name: FULL NAME (USER)".
static char *blackboard_user(const Download *download, const Top *top, const char *owner) {
    const char *underscore = strchr(owner, '_');
    char *user = copy_string(underscore ? underscore + 1 : owner);
    char *start = format_string("%s_attempt_", owner);
    const size_t receipt_length = strlen(start) + strlen("2026-01-31-12-00-00.txt");
    const bool is_in_doubt = strchr(user, '_') != NULL;
    for (size_t i = 0; i < download->listing.count && is_in_doubt; i++) {
        const Item *item = &download->listing.items[i];
        const char *name = item->path + top->start;
        Text receipt = {0};
        if (starts_with(name, start) && strlen(name) == receipt_length &&
            !read_item(download, item, &receipt) && receipt.length > 0) {
            receipt.bytes[strcspn(receipt.bytes, "\n")] = '\0';
            const char *open = strrchr(receipt.bytes, '(');
            char *named =
                open ? format_string("%.*s", (int)strcspn(open + 1, ")"), open + 1) : NULL;
            if (named && stands_for(owner, named)) {
                free(user);
                user = copy_string(named);
            }
            free(named);
        }
        text_free(&receipt);
    }
    free(start);
    return user;
}

// The caller frees it.
static char *id_in(const char *name, Label label) {
    return format_string("%.*s", label.id_end - label.id_start, name + label.id_start);
}

typedef enum { NO_TELLING, FIRST_READING, GROUPS_READING } Telling;

static Telling ask_gradebook(const char *name, Label first, Label groups, const Strings *users) {
    char *first_id = id_in(name, first);
    char *groups_id = id_in(name, groups);
    const bool has_first = strings_contain(users, first_id);
    const bool has_groups = strings_contain(users, groups_id);
    free(groups_id);
    free(first_id);
    return has_first == has_groups ? NO_TELLING : has_first ? FIRST_READING : GROUPS_READING;
}

// The owner's other files repeat the user's number, and never a file's.
static Telling ask_other_files(const FileList *listing, const Top *top, Label groups) {
    for (const Item *item = listing->items; item < listing->items + listing->count; item++) {
        const char *name = item->path + top->start;
        if (item != top->items && strncmp(name, top->name, (size_t)groups.id_start) == 0) {
            return strncmp(name, top->name, (size_t)groups.id_end + 1) == 0 ? GROUPS_READING
                                                                            : FIRST_READING;
        }
    }
    return NO_TELLING;
}

// Of three numbers in a row, the first may end a group's name, or the last may start a file's.
static Label choose_label(const Download *download, const Top *top, const Strings *canvas_users,
                          bool *is_guessed) {
    enum { MOST_GROUPS = 99 };
    const Label first = read_label(top->name);
    const Label groups = read_group_label(top->name, first);
    if (groups.system == SYSTEM_NONE) {
        return first;
    }
    Telling telling = ask_gradebook(top->name, first, groups, canvas_users);
    if (telling == NO_TELLING) {
        telling = ask_other_files(&download->listing, top, groups);
    }
    if (telling != NO_TELLING) {
        return telling == GROUPS_READING ? groups : first;
    }
    // A site has few groups, more users, and still more files.
    *is_guessed = true;
    const bool is_group = strtoull(top->name + first.id_start, NULL, 10) <= MOST_GROUPS &&
                          (groups.file_id == 0 || groups.file_id > first.file_id);
    return is_group ? groups : first;
}

static UploadKind kind_of_upload(const char *name) {
    return has_ending(name, ".txt")                      ? UPLOAD_TEXT
           : has_ending(name, ".zip")                    ? UPLOAD_ZIP
           : has_ending(name, ".cu .cuh .c .cpp .h .md") ? UPLOAD_SOURCE
                                                         : UPLOAD_OTHER;
}

static void give_labelled(Download *download, const Top *top, Label label, bool is_guessed) {
    char *owner =
        format_string("%.*s", label.owner_end - label.owner_start, top->name + label.owner_start);
    char *number = id_in(top->name, label);
    char *name = label.system == SYSTEM_BLACKBOARD ? blackboard_user(download, top, owner)
                                                   : format_string("%s_%s", owner, number);
    Student *student = give(download, name, top, (size_t)label.file_start);
    student->system = label.system;
    student->is_late |= label.is_late;
    student->is_anonymous = label.is_anonymous;
    student->is_guessed |= is_guessed;
    free(student->number);
    student->number = number;
    if (label.system == SYSTEM_BLACKBOARD) {
        add_login(student, name);
    } else {
        free(student->owner);
        student->owner = copy_string(owner);
    }
    const Upload upload = {label.file_id, kind_of_upload(top->name)};
    if (upload.id && (!student->upload.id || upload.kind > student->upload.kind)) {
        student->upload = upload;
    }
    free(name);
    free(owner);
}

// The value of a line such as `  - :sid: '100'` that has this key, or NULL.
static char *yaml_value(const char *line, const char *key) {
    line += strspn(line, " -");
    if (!skip_word(&line, key)) {
        return NULL;
    }
    line += strspn(line, " '\"");
    return format_string("%.*s", (int)strcspn(line, "'\"\r\n"), line);
}

// Gradescope lists each folder's students, and each of them gets the work:
//   submission_1:
//     :submitters:
//     - :name: ...
//       :email: ...
static bool give_submitters(Download *download, const Top *top, const char *metadata) {
    char *heading = format_string("\n%.*s:", (int)strlen(top->name) - 1, top->name);
    const char *line = strstr(metadata, heading);
    free(heading);
    Strings emails = {0};
    Strings numbers = {0}; // In step with them.
    bool is_inside = false;
    while (line && (line = strchr(line + 1, '\n')) && isspace((unsigned char)line[1])) {
        is_inside = starts_with(line, "\n  :") ? starts_with(line, "\n  :submitters:") : is_inside;
        if (is_inside && starts_with(line, "\n  - ")) {
            strings_add(&emails, "");
            strings_add(&numbers, "");
        }
        char *email = yaml_value(line + 1, ":email:");
        char *value = email ? email : yaml_value(line + 1, ":sid:");
        if (value && is_inside && emails.count > 0) {
            char **place = &(email ? emails : numbers).items[emails.count - 1];
            free(*place);
            *place = copy_string(value);
        }
        free(value);
    }
    bool is_given = false;
    for (size_t i = 0; i < emails.count; i++) {
        const char *name = *emails.items[i] ? emails.items[i] : numbers.items[i];
        if (*name) {
            Student *student = give(download, name, top, strlen(top->name));
            add_login(student, emails.items[i]);
            add_login(student, numbers.items[i]);
            strings_add_all(&student->team, (const char *const *)emails.items);
            strings_add_all(&student->team, (const char *const *)numbers.items);
            is_given = true;
        }
    }
    strings_free(&numbers);
    strings_free(&emails);
    return is_given;
}

// A folder or an archive that is named after its student.
static bool give_plain(Download *download, const Top *top) {
    const bool is_folder = ends_with(top->name, "/");
    const bool is_archive = has_ending(top->name, ".zip " OTHER_ARCHIVES) &&
                            top->items->bytes > 0 &&
                            !same_string(top->name, "submissions.zip"); // That is a whole download.
    if (!is_folder && !is_archive) {
        return false;
    }
    char *name = copy_string(top->name);
    *strrchr(name, is_folder ? '/' : '.') = '\0';
    if (!is_folder && has_ending(name, ".tar")) {
        *strrchr(name, '.') = '\0';
    }
    add_login(give(download, name, top, is_folder ? strlen(top->name) : 0), name);
    free(name);
    return true;
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const Student *)left)->name, ((const Student *)right)->name);
}

static void sort_into_students(Download *download, const Strings *canvas_users) {
    const size_t start = outer_folder(&download->listing);
    Text metadata = {0};
    text_add(&metadata, "\n");
    for (Top top = {.start = start}; next_top(&download->listing, &top);) {
        const char *problem =
            same_string(top.name, METADATA) ? read_item(download, top.items, &metadata) : NULL;
        if (problem) {
            fail(STATUS_USAGE, "cannot read " METADATA " because %s; export it again", problem);
        }
    }
    for (Top top = {.start = start}; next_top(&download->listing, &top);) {
        bool is_guessed = false;
        const Label label = choose_label(download, &top, canvas_users, &is_guessed);
        if (label.system != SYSTEM_NONE) {
            give_labelled(download, &top, label, is_guessed);
        } else if (!same_string(top.name, METADATA) &&
                   !give_submitters(download, &top, metadata.bytes) &&
                   !give_plain(download, &top)) {
            strings_add(&download->strays, top.name);
        }
    }
    text_free(&metadata);
}

Download open_download(const char *path, const Strings *canvas_users) {
    Download download = {.scratch = new_scratch_folder()};
    const char *problem = NULL;
    if (is_file(path)) {
        char *zip = join_path(download.scratch, "download.zip");
        problem = has_ending(path, OTHER_ARCHIVES)
                      ? "it is no zip file; unpack it first"
                      : fetch_item(&(Item){.source = (char *)path}, zip);
        problem = problem ? problem : list_zip(zip, &download.listing);
        free(zip);
    } else {
        problem = list_tree(path, &download.listing);
    }
    if (problem) {
        fail(STATUS_USAGE, "cannot read the submissions in %s: %s", path, problem);
    }
    sort_into_students(&download, canvas_users);
    if (download.count == 0) {
        fail(STATUS_USAGE,
             "%s holds no student's work; name the zip file that was downloaded, or a folder with "
             "a folder for each student",
             path);
    }
    qsort(download.students, download.count, sizeof(Student), by_name);
    return download;
}

void close_download_files(Download *download) {
    for (size_t i = 0; i < download->count; i++) {
        free(download->students[i].files);
        download->students[i].files = NULL;
        download->students[i].file_count = 0;
    }
    listing_free(&download->listing);
    remove_scratch_folder(download->scratch);
    download->scratch = NULL;
}

void download_free(Download *download) {
    close_download_files(download);
    for (size_t i = 0; i < download->count; i++) {
        Student *student = &download->students[i];
        free(student->name);
        free(student->owner);
        free(student->number);
        strings_free(&student->logins);
        strings_free(&student->team);
    }
    free(download->students);
    strings_free(&download->strays);
}
