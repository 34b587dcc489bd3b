// A lab's tables. A row is a plain struct, and a TableSpec names its fields as columns, so that the
// harness can print, save and reload it. A field's name is its column's name: put the unit in it.
#ifndef WARPLAB_LAB_TABLE_H
#define WARPLAB_LAB_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MOST_TABLE_COLUMNS = 20,
    NOT_RECORDED = -1, // In a whole-number column. A real one holds NaN, and a Label "".
};

typedef char Label[48];

typedef enum {
    ROLE_SETTING,   // Chosen by plan().
    ROLE_FACT,      // Read from the compiled kernel by inspect().
    ROLE_PREDICTED, // Computed by predict(): afresh in a replay, too.
    ROLE_MEASURED,  // Filled in by measure(), after every prediction is made.
} Role;

typedef enum { TYPE_WHOLE, TYPE_REAL, TYPE_LABEL } ColumnType;

typedef struct {
    const char *name;
    Role role;
    ColumnType type;
    size_t offset;
    const char *const *choices; // For an enum kept in an int32_t: its names, ending with NULL.
    bool is_later; // A setting that is newer than some saved results. It is 0 in those.
} Column;

// clang-format off
#define COLUMN_TYPE(Row, field) \
    _Generic(((Row *)0)->field, int32_t: TYPE_WHOLE, double: TYPE_REAL, char *: TYPE_LABEL)
#define COLUMN(Row, field, name, role) {name, role, COLUMN_TYPE(Row, field), offsetof(Row, field), NULL}

#define SETTING(Row, field)       COLUMN(Row, field, #field, ROLE_SETTING)
#define PREDICTED(Row, field)     COLUMN(Row, field, #field, ROLE_PREDICTED)
#define MEASURED(Row, field)      COLUMN(Row, field, #field, ROLE_MEASURED)
#define CHOICE(Row, field, names) {#field, ROLE_SETTING, TYPE_WHOLE, offsetof(Row, field), names}
#define LATER_SETTING(Row, field) {#field, ROLE_SETTING, TYPE_WHOLE, offsetof(Row, field), NULL, true}
#define NAMES(...)                ((const char *const[]){__VA_ARGS__, NULL})

// The columns of a row's `KernelFacts facts`, and of its `Timing time`.
#define FACTS(Row) \
    COLUMN(Row, facts.registers, "registers", ROLE_FACT), \
    COLUMN(Row, facts.static_smem_bytes, "static_smem_bytes", ROLE_FACT), \
    COLUMN(Row, facts.local_bytes, "local_bytes", ROLE_FACT)
#define TIMING(Row) \
    COLUMN(Row, time.ms, "measured_ms", ROLE_MEASURED), \
    COLUMN(Row, time.spread_pct, "spread_pct", ROLE_MEASURED)
// clang-format on

// Which columns the terminal plot and `warplab compare` draw. Leave it out for no plot.
typedef struct {
    const char *x;
    const char *predicted;
    const char *measured;
    const char *series; // Rows that agree in this column form one curve. May be NULL.
} Chart;

typedef struct {
    const char *name; // Part of its file's name. A lab's first table is called "main".
    const char *heading;
    size_t row_size;
    Column columns[MOST_TABLE_COLUMNS + 1];
    Chart chart;

    // For the lecture. Each may be left out. Lists have spaces between their items.
    const char *question;   // What the class guesses, in at most 85 characters. Give nothing away.
    const char *brief;      // The few columns that matter; otherwise those of the chart.
    const char *highlights; // The values of x that matter; otherwise the cliffs and a sample.

    // The settings that choose which kernel a row runs, or ONE_KERNEL; otherwise all of them. With
    // no GPU, a knob's new rows take their FACTS from the recorded row that agrees in these.
    const char *compiled_for;

    // Where a column is shared with another table, and means something else in this one.
    struct {
        const char *column, *meaning;
    } borrowed[2];

    // More for the lecture, which may also be left out.
    const char *task; // What to sketch or to rank, in a sentence; otherwise the chart says.
    bool is_ladder;   // Each row improves on the one before, so the class ranks the steps' gains.
} TableSpec;

#define ONE_KERNEL ""

#endif
