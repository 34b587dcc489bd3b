// Joins the PTX of separately compiled files (-rdc) into one module, which can then be assembled
// and run like any other.
//
// Each module is cut into its statements. Of those that have one name, the first definition is
// kept, since a template or an inline function comes with every file that uses it. A name must be
// declared before its use, so all prototypes come first, then the variables, and then the code.
//
// nvcc has already made the names of static things differ from file to file. Those that it makes up
// itself, such as $str, get the module's number, and the source files are numbered anew.
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "base/memory.h"
#include "cli/explain/build.h"
#include "ptx/read/tokens.h"

typedef enum { PART_HEADER, PART_PROTOTYPES, PART_VARIABLES, PART_CODE, PART_COUNT } Part;

typedef struct {
    Part part;
    const char *start, *end;
    Token name; // Empty if it has none.
    bool is_definition, is_private, is_file;
    size_t module;
} Statement;

typedef struct {
    Statement *statements;
    size_t count;
    Map defined, private_names, written; // Sets of names.
    Map file_numbers;                    // From a module and its own number.
    Strings files;
} Linker;

static uint64_t key_of(Token name, size_t module) {
    return hash_bytes(module, name.start, name.length) | 1;
}

static uint64_t file_key(Token number, size_t module) {
    return (uint64_t)(module + 1) << 32 | strtoul(number.start, NULL, 10);
}

static bool is_linkage(Token token) {
    return is_token(token, ".visible") || is_token(token, ".weak") || is_token(token, ".extern") ||
           is_token(token, ".common");
}

// Up to a semicolon, or through the braces of a function or a section.
static Statement read_declaration(Tokens *tokens) {
    const Token first = tokens->next;
    Statement statement = {PART_VARIABLES, first.start, .is_private = !is_linkage(first)};
    bool is_code = false;
    Token token = first;
    for (int32_t depth = 0; tokens->next.length > 0;) {
        token = take_token(tokens);
        is_code |=
            is_token(token, ".func") || is_token(token, ".entry") || is_token(token, ".section");
        depth += (is_token(token, "(") || is_token(token, "{")) -
                 (is_token(token, ")") || is_token(token, "}"));
        if (depth == 0 && (is_token(token, ";") || (is_code && is_token(token, "}")))) {
            break;
        }
        if (depth == 0 && !statement.name.length && !is_dotted(token) && !is_number(token) &&
            !is_token(token, ")")) {
            statement.name = token;
        }
    }
    statement.end = token.start + token.length;
    statement.part = !is_code ? PART_VARIABLES : is_token(token, ";") ? PART_PROTOTYPES : PART_CODE;
    statement.is_definition = statement.part != PART_PROTOTYPES && !is_token(first, ".extern");
    return statement;
}

// These few end with their line.
static Statement read_statement(Tokens *tokens) {
    const Token first = tokens->next;
    const bool is_file = is_token(first, ".file");
    if (!is_file && !is_token(first, ".version") && !is_token(first, ".target") &&
        !is_token(first, ".address_size")) {
        return read_declaration(tokens);
    }
    const char *end = first.start + strcspn(first.start, "\n");
    while (tokens->next.length > 0 && tokens->next.start < end) {
        take_token(tokens);
    }
    return (Statement){PART_HEADER, first.start, end, .is_file = is_file};
}

// A header that several files include gets one number.
static void add_file(Linker *linker, const Statement *statement) {
    Tokens tokens = start_tokens(statement->start + strlen(".file"), NULL);
    const Token number = take_token(&tokens);
    char *path = format_string("%.*s", (int)tokens.next.length, tokens.next.start);
    size_t index = 0;
    while (index < linker->files.count && !same_string(linker->files.items[index], path)) {
        index++;
    }
    if (index == linker->files.count) {
        strings_add(&linker->files, path);
    }
    map_set(&linker->file_numbers, file_key(number, statement->module), index + 1);
    free(path);
}

static void read_module(Linker *linker, const char *ptx, size_t module) {
    for (Tokens tokens = start_tokens(ptx, NULL); tokens.next.length > 0;) {
        Statement statement = read_statement(&tokens);
        statement.module = module;
        if (statement.is_file) {
            add_file(linker, &statement);
        } else if (statement.part != PART_HEADER || module == 0) {
            linker->statements = grow_array(linker->statements, linker->count, sizeof statement);
            linker->statements[linker->count++] = statement;
        }
        if (statement.name.length && statement.is_definition) {
            map_set(statement.is_private ? &linker->private_names : &linker->defined,
                    key_of(statement.name, statement.is_private ? module : 0), 1);
        }
    }
}

// The host knows its kernels and variables by name, so only the made-up ones can change.
static bool is_made_up(const Linker *linker, Token token, size_t module) {
    return starts_with(token.start, "$L__info_string") ||
           (map_get(&linker->private_names, key_of(token, module)) &&
            !starts_with(token.start, "__nv_static") && !starts_with(token.start, "_Z"));
}

static void write_statement(const Linker *linker, const Statement *statement, bool stays_extern,
                            Text *linked) {
    const char *written = statement->start;
    Token before = {"", 0};
    for (Tokens tokens = start_tokens(written, NULL);
         tokens.next.length > 0 && tokens.next.start < statement->end;) {
        const Token token = take_token(&tokens);
        text_add_bytes(linked, written, (size_t)(token.start - written));
        written = token.start + token.length;
        if (is_token(before, ".loc") || is_token(before, "inlined_at")) {
            text_printf(linked, "%zu",
                        (size_t)map_get(&linker->file_numbers, file_key(token, statement->module)));
        } else if (is_made_up(linker, token, statement->module)) {
            text_printf(linked, "%.*s$%zu", (int)token.length, token.start, statement->module);
        } else if (token.start > statement->start || !is_linkage(token) || stays_extern) {
            text_add_bytes(linked, token.start, token.length);
        }
        before = token;
    }
    text_add(linked, "\n");
}

static void write_part(Linker *linker, Part part, Text *linked) {
    map_free(&linker->written);
    for (const Statement *at = linker->statements; at < linker->statements + linker->count; at++) {
        const bool is_shared = at->name.length && !is_made_up(linker, at->name, at->module);
        const uint64_t key = is_shared ? key_of(at->name, 0) : 1;
        const bool is_defined = at->is_private || map_get(&linker->defined, key);
        const bool is_needless = (is_shared && map_get(&linker->written, key)) ||
                                 (part == PART_VARIABLES && is_defined && !at->is_definition);
        if (at->part == part && !is_needless) {
            map_set(&linker->written, key, 1);
            write_statement(linker, at, !is_defined, linked);
        }
    }
}

Text link_ptx(const Strings *modules) {
    Linker linker = {0};
    for (size_t i = 0; i < modules->count; i++) {
        read_module(&linker, modules->items[i], i);
    }
    Text linked = {0};
    for (Part part = 0; part < PART_COUNT; part++) {
        write_part(&linker, part, &linked);
    }
    for (size_t i = 0; i < linker.files.count; i++) {
        text_printf(&linked, ".file %zu %s\n", i + 1, linker.files.items[i]);
    }
    free(linker.statements);
    map_free(&linker.defined);
    map_free(&linker.private_names);
    map_free(&linker.written);
    map_free(&linker.file_numbers);
    strings_free(&linker.files);
    return linked;
}
