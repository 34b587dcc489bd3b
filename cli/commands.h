// The commands of the warplab program. Each gets the words that follow its name, and returns an
// exit status.
#ifndef WARPLAB_CLI_COMMANDS_H
#define WARPLAB_CLI_COMMANDS_H

#include "base/arguments.h"

int command_occupancy(Arguments *arguments);
int command_access(Arguments *arguments);
int command_picture(Arguments *arguments);
int command_run(Arguments *arguments);
int command_explain(Arguments *arguments);
int command_compare(Arguments *arguments);
int command_list(Arguments *arguments);
int command_start(Arguments *arguments);
int command_check(Arguments *arguments);
int command_hint(Arguments *arguments);
int command_handout(Arguments *arguments);
int command_grade(Arguments *arguments);
int command_self_check(Arguments *arguments);
int command_doctor(Arguments *arguments);
int command_version(Arguments *arguments);

// mistakes.c: appends a name and a source for each wrong answer of the self-check: an empty kernel,
// one that does half the work, and whatever the folder's mistakes.txt lists. An edit that does not
// apply ends the program.
void make_wrong_answers(const char *solution_folder, const char *solution, Strings *names,
                        Strings *sources);

#endif
