// The warplab program: finds the command that the first word names.
#include <stdio.h>
#include <string.h>

#include "base/fail.h"
#include "base/installation.h"
#include "base/terminal.h"
#include "cli/commands.h"

typedef struct {
    const char *name;
    int (*run)(Arguments *arguments);
    const char *summary;
} Command;

static const Command commands[] = {
    {"run", command_run, "run labs: predict, measure and plot"},
    {"explain", command_explain, "say why your own CUDA program is slow, with no GPU"},
    {"compare", command_compare, "draw several cards' results on the same axes"},
    {"occupancy", command_occupancy, "work out any kernel's occupancy, and show why"},
    {"access", command_access, "draw and count a warp's sectors and bank conflicts"},
    {"picture", command_picture, "draw a handout's picture with your own numbers"},
    {"list", command_list, "show the labs, and which of your exercises pass"},
    {"start", command_start, "copy an exercise and its worksheet to work/"},
    {"check", command_check, "check your exercise and mark your worksheet"},
    {"hint", command_hint, "show an exercise's next hint"},
    {"handout", command_handout, "write the students' copy of the course"},
    {"grade", command_grade, "grade a folder of submissions"},
    {"self-check", command_self_check, "prove that starters fail and solutions pass"},
    {"doctor", command_doctor, "say what this machine lacks, and the cure"},
    {"version", command_version, "print the version"},
};
static const size_t command_count = sizeof commands / sizeof commands[0];

int command_version(Arguments *arguments) {
    if (*arguments->next) {
        reject_argument(arguments);
    }
    printf("warplab %s\n", warplab_version());
    return STATUS_DONE;
}

static void print_usage(FILE *stream) {
    fputs("usage: warplab COMMAND [OPTION...]\n\n", stream);
    for (size_t i = 0; i < command_count; i++) {
        fprintf(stream, "  %-11s%s\n", commands[i].name, commands[i].summary);
    }
    fputs("\n`warplab COMMAND --help` lists a command's options.\n", stream);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return STATUS_USAGE;
    }
    const char *name = strcmp(argv[1], "--version") == 0 ? "version" : argv[1];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return finish_output(STATUS_DONE);
    }
    for (size_t i = 0; i < command_count; i++) {
        if (strcmp(name, commands[i].name) == 0) {
            char command[32];
            snprintf(command, sizeof command, "warplab %s", commands[i].name);
            Arguments arguments = {.command = command, .next = argv + 2};
            return finish_output(commands[i].run(&arguments));
        }
    }
    fail(STATUS_USAGE, "there is no command '%s'; `warplab --help` lists them", name);
}
