// What the names in a module stand for. An inner scope hides an outer one.
#ifndef WARPLAB_PTX_READ_NAMES_H
#define WARPLAB_PTX_READ_NAMES_H

#include "ptx/program.h"

typedef enum {
    NAMES_OPERAND,
    NAMES_REGISTERS,
    NAMES_ADDRESS,
    NAMES_LABEL,
    NAMES_TABLE,
    NAMES_NUMBER
} NameKind;

typedef struct {
    char *text;
    NameKind kind;
    Operand operand; // Or the first of the registers that "%r<12>" declares.
    // How many registers, the address, the label's instruction, where in the text a table of labels
    // starts, or any number.
    uint64_t value;
    uint32_t hidden; // The name before it with the same hash, plus 1.
} Name;

enum { NAME_BUCKETS = 1 << 14 };

// Start one as `Names names = {0}`.
typedef struct {
    Name *items;
    size_t count, capacity;
    uint32_t latest[NAME_BUCKETS]; // Plus 1.
} Names;

// The pointers that these return last until the next name is added.
Name *add_name(Names *names, const char *text, size_t length, NameKind kind, uint64_t value);
const Name *find_name(const Names *names, const char *text, size_t length);

// Ends a scope that began when there were `count` names.
void forget_names(Names *names, size_t count);
void names_free(Names *names);

#endif
