// Guesses a call that will run, from a function's parameters and a glance at its body.
//
// An integer is taken for a size unless its name says otherwise. One size is the length of the
// arrays. Several are the sides of a matrix or a volume, and so is one that the body multiplies by
// or that each thread loops over. They all get the same value, so that it does not matter which is
// which, and each array is as long as their product. The block fits the first shared array, and the
// grid covers the sizes.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/explain/call/calls.h"

typedef struct {
    const SourceItem *function;
    char *body; // Without blanks. A host function's has those of the kernels that it names, too.
    int32_t size_count;
    int32_t side, elements; // As powers of 2.
    bool is_flat;           // Its blocks have two dimensions.
    bool is_overloaded;
} Guess;

static const struct {
    const char *part, *value;
} not_sizes[] = {{"offset", "0"}, {"start", "0"},  {"begin", "0"},  {"shift", "0"},   {"pad", "0"},
                 {"stride", "1"}, {"radius", "1"}, {"seed", "1"},   {"val", "1"},     {"mask", "3"},
                 {"filter", "3"}, {"kernel", "3"}, {"window", "3"}, {"channel", "3"}, {"iter", "4"},
                 {"step", "4"},   {"repeat", "4"}, {"bin", "256"},  {"bucket", "256"}};

static const char *value_by_name(const char *name) {
    for (size_t i = 0; i < COUNT_OF(not_sizes); i++) {
        if (strcasestr(name, not_sizes[i].part)) {
            return not_sizes[i].value;
        }
    }
    return NULL;
}

// Whether the code has one of the words in a list with spaces.
static bool has_any(const char *code, const char *list) {
    bool has = false;
    for (; *list; list += word_length(list), list += *list == ' ') {
        has |= find_word(code, phrase("%.*s", (int)word_length(list), list).text) != NULL;
    }
    return has;
}

static bool is_integer(const char *type, const char *name) {
    return !strpbrk(type, "*<") &&
           (has_any(type, "int long short unsigned uint size_t ptrdiff_t int32_t uint32_t int64_t "
                          "uint64_t") ||
            has_any(name, "n N size count length width height rows cols"));
}

static bool is_size(const char *type, const char *name) {
    return is_integer(type, name) && !value_by_name(name) && !starts_with(name, "ld");
}

static void add_squeezed(Text *text, const char *code) {
    for (; *code; code++) {
        const bool parts_words = word_length(code + 1) && text->length > 0 &&
                                 word_length(&text->bytes[text->length - 1]);
        if (!isspace((unsigned char)*code) || parts_words) {
            text_add_bytes(text, isspace((unsigned char)*code) ? " " : code, 1);
        }
    }
}

static bool multiplies_by(const char *body, const char *word) {
    for (const char *at = find_word(body, word); at; at = find_word(at + strlen(word), word)) {
        const char *after = at + strlen(word);
        if ((at[-1] == '*' && at[-2] != ')') || (*after == '*' && !starts_with(after, "*sizeof"))) {
            return true;
        }
    }
    return false;
}

static Guess glance_at(const SourceOutline *outline, const SourceItem *function) {
    Guess guess = {function};
    Text body = {0};
    add_squeezed(&body, function->body);
    for (const SourceItem *other = outline->items; other < outline->items + outline->count;
         other++) {
        if (other != function && other->name) {
            guess.is_overloaded |= same_string(other->name, function->name);
            add_squeezed(&body, find_word(function->body, plain_name(other)) ? other->body : "");
        }
    }
    guess.body = text_release(&body);
    guess.is_flat = strstr(guess.body, "threadIdx.y") != NULL;
    bool is_square = guess.is_flat;
    const SourceParameters *list = &function->parameters;
    for (size_t i = 0; i < list->names.count; i++) {
        if (is_size(list->types.items[i], list->names.items[i])) {
            guess.size_count++;
            is_square |= multiplies_by(guess.body, list->names.items[i]) ||
                         (strstr(guess.body, phrase("<%s;", list->names.items[i]).text) &&
                          strstr(guess.body, "for(") && !strstr(guess.body, "gridDim"));
        }
    }
    const int32_t sides = guess.size_count < 2 ? 1 + is_square : guess.size_count;
    guess.side = guess.size_count == 0 ? 16 / sides : sides == 2 ? 9 : 22 / sides;
    guess.elements = guess.size_count == 0 ? 20 : guess.side * sides;
    // There may be several values to an element, as in a pixel.
    if (multiplies_by(guess.body, "2") || multiplies_by(guess.body, "3") ||
        multiplies_by(guess.body, "4") || strcasestr(function->code, "channel")) {
        guess.elements += 2;
    }
    return guess;
}

static Phrase power_text(int32_t power) {
    return power > 12 ? phrase("1 << %d", power) : phrase("%d", 1 << power);
}

static const char *template_value(const Guess *guess, size_t index) {
    const char *type = guess->function->template_parameters.types.items[index];
    const char *name = guess->function->template_parameters.names.items[index];
    const bool is_block = strcasestr(name, "block") || strcasestr(name, "thread");
    return has_any(type, "typename class")              ? "float"
           : has_any(type, "bool")                      ? "false"
           : !is_integer(type, "")                      ? "{}"
           : is_block && !guess->is_flat                ? "256"
           : guess->is_flat || strcasestr(name, "tile") ? "16"
                                                        : "4";
}

// The code, with the guesses in place of the template's parameters, and without its qualifiers.
static Phrase instantiated(const Guess *guess, const char *code, size_t length) {
    const Strings *names = &guess->function->template_parameters.names;
    Phrase text = {""};
    for (const char *at = code; at < code + length;) {
        const int step = word_length(at) ? (int)word_length(at) : 1;
        Phrase word = phrase("%.*s", step, at);
        for (size_t i = 0; i < names->count; i++) {
            word = same_string(word.text, names->items[i]) ? phrase("%s", template_value(guess, i))
                                                           : word;
        }
        at += step;
        const bool is_last_blank = *word.text == ' ' && (!*text.text || at == code + length);
        if (!has_any(word.text, "const volatile") && !is_last_blank) {
            text = phrase("%s%s", text.text, word.text);
        }
    }
    return text;
}

// The first side of the first shared array, or the launch bound, if a call can name it.
static Phrase block_side(const Guess *guess) {
    const char *bound = strstr(guess->function->code, "launch_bounds");
    const char *shared = strstr(guess->body, "(shared)");
    shared = shared ? shared : strstr(guess->body, "__shared__");
    const char *at = bound && !guess->is_flat ? strchr(bound, '(')
                     : shared                 ? strpbrk(shared, "[;")
                                              : NULL;
    at = at && *at != ';' ? at + strspn(at, "[( ") : "";
    const Phrase side = instantiated(guess, at, word_length(at));
    const long number = strtol(side.text, NULL, 10);
    const bool fits =
        isdigit((unsigned char)*side.text)
            ? (guess->is_flat ? number >= 4 && number <= 32 : number >= 64 && number <= 1024)
            : (strcasestr(side.text, "block") || strcasestr(side.text, "thread") ||
               strcasestr(side.text, "tile")) &&
                  !strstr(guess->body, phrase("%s=", side.text).text);
    return fits ? side : phrase(guess->is_flat ? "16" : "256");
}

static Phrase blocks_for(int32_t power, const char *block) {
    const long threads = strtol(block, NULL, 10);
    return threads > 0 ? phrase("%ld", ((1L << power) + threads - 1) / threads)
                       : phrase("%d / %s", 1 << power, block);
}

static bool has_thread_per_element(const Guess *guess) {
    const Strings *names = &guess->function->parameters.names;
    bool has = false;
    for (size_t i = 0; i < names->count; i++) {
        has |= strstr(guess->body, phrase("<%s*", names->items[i]).text) != NULL;
    }
    return has && guess->size_count == 2;
}

static Phrase launch_of(const Guess *guess) {
    const char *body = guess->body;
    const Phrase side = block_side(guess), across = blocks_for(guess->side, side.text);
    const bool numbers_threads = strstr(body, "blockIdx.x*blockDim.x") ||
                                 strstr(body, "blockDim.x*blockIdx.x") || guess->size_count < 2;
    const Phrase grid = !strstr(body, "blockIdx") && !strstr(body, "this_grid") ? phrase("1")
                        : guess->size_count == 0 && strstr(body, "printf")      ? phrase("2")
                        : strstr(body, "blockIdx.y") ? phrase("dim3(%s, %s)", across.text,
                                                              guess->is_flat ? across.text : "4")
                        : !numbers_threads           ? power_text(guess->side) // A block per row.
                        : has_thread_per_element(guess) ? blocks_for(2 * guess->side, side.text)
                                                        : across;
    const Phrase block = guess->is_flat ? phrase("dim3(%s, %s)", side.text, side.text)
                         : strstr(body, "threadIdx") || strstr(body, "this_") ? side
                                                                              : phrase("1");
    return phrase("<<<%s, %s%s>>>", grid.text, block.text,
                  find_word(body, "extern") ? ", 16384" : "");
}

// The last array that may be written is taken for the output, if there is an input before it.
static bool is_output(const SourceParameters *list, size_t index) {
    const char *name = list->names.items[index];
    size_t before = 0, after = 0;
    for (size_t i = 0; i < list->types.count; i++) {
        before += i < index && strchr(list->types.items[i], '*');
        after += i > index && strchr(list->types.items[i], '*');
    }
    const char *qualifier = find_word(list->types.items[index], "const");
    return (!qualifier || qualifier > strchr(list->types.items[index], '*')) &&
           (strcasestr(name, "out") || strcasestr(name, "result") || strcasestr(name, "dst") ||
            (before > 0 && after == 0 && !strcasestr(name, "in")));
}

// A host function wants the host's memory if it uploads its arrays, or looks into this one.
static bool wants_host_array(const Guess *guess, const char *name) {
    const char *body = guess->function->body;
    bool wants = strstr(body, "cudaMemcpyHostToDevice") && !starts_with(name, "d_") &&
                 !starts_with(name, "dev") && !ends_with(name, "_d");
    for (const char *at = find_word(body, name); at; at = find_word(at + strlen(name), name)) {
        const char *after = at + strlen(name);
        wants |= starts_with(after, "->") || (*after == '[' && at[-1] != '&');
    }
    return wants && !guess->function->is_kernel;
}

static Phrase array_for(const Guess *guess, size_t index, const char *element) {
    const SourceParameters *list = &guess->function->parameters;
    const char *type = list->types.items[index];
    const Phrase length = power_text(guess->elements);
    const Phrase array =
        phrase("%s_array%s(%s)", is_output(list, index) ? "zero" : "random",
               guess->is_overloaded ? phrase("<%s>", element).text : "", length.text);
    if (!wants_host_array(guess, list->names.items[index]) || same_string(element, "void")) {
        return array;
    }
    return strchr(type, '*') == strrchr(type, '*')
               ? phrase("new %s[%s]()", element, length.text)
               : phrase("new %s%s *[2]{%s, %s}", starts_with(type, "const") ? "const " : "",
                        element, array.text, array.text);
}

static Phrase argument_of(const Guess *guess, size_t index) {
    const SourceParameters *list = &guess->function->parameters;
    const char *type = list->types.items[index], *name = list->names.items[index];
    const Phrase plain = instantiated(guess, type, strcspn(type, "*&"));
    const Phrase length = power_text(guess->elements);
    if (strchr(type, '*')) {
        return array_for(guess, index, plain.text);
    }
    const char *named = value_by_name(name);
    const Phrase value = is_integer(type, name)
                             ? (named ? phrase("%s", named) : power_text(guess->side))
                         : strstr(type, "vector<")     ? length
                         : has_any(plain.text, "bool") ? phrase("false")
                         : has_any(plain.text, "float double half __half") && !strchr(type, '<')
                             ? phrase(strcasestr(name, "eps") ? "1e-5f" : "1.0f")
                             : phrase("%s", "");
    return strchr(type, '&') && !find_word(type, "const")
               ? phrase("*new %s(%s)", plain.text, value.text)
           : strstr(type, "vector<") ? phrase("%s(%s)", plain.text, value.text)
           : *value.text             ? value
                                     : phrase("{}");
}

char *guess_call(const SourceOutline *outline, const SourceItem *function) {
    Guess guess = glance_at(outline, function);
    Text call = {0};
    text_add(&call, function->name);
    const size_t count = function->template_parameters.names.count;
    for (size_t i = 0; i < count; i++) {
        text_printf(&call, "%s%s%s", i ? ", " : "<", template_value(&guess, i),
                    i + 1 < count ? "" : ">");
    }
    text_printf(&call, "%s(", function->is_kernel ? launch_of(&guess).text : "");
    for (size_t i = 0; i < function->parameters.names.count; i++) {
        text_printf(&call, "%s%s", i ? ", " : "", argument_of(&guess, i).text);
    }
    text_add(&call, ")");
    free(guess.body);
    return text_release(&call);
}
