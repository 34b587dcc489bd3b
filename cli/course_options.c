#include "cli/course_options.h"

#include "base/children.h"
#include "cli/rates.h"
#include "compiler/target.h"

CourseOptions default_course_options(void) {
    return (CourseOptions){.machine = {.seconds = 15}, .jobs = default_jobs()};
}

Option exercises_option(CourseOptions *options) {
    return (Option){"--exercises", "DIR", "use an instructor's own exercises where DIR has them",
                    .text = &options->exercises};
}

static void read_capability(TypedOption option, void *machine) {
    const Target target = read_cc_option(option.value, "");
    ((MachineOptions *)machine)->arch = wl_arch_find(target.major, target.minor);
}

Option cc_option(CourseOptions *options) {
    return (Option){"--cc", "X.Y",
                    "judge for this compute capability (default: the card here, or 9.0)",
                    .read = read_capability, &options->machine};
}

Option time_limit_option(CourseOptions *options) {
    return (Option){"--time-limit",
                    "S",
                    "seconds that a kernel may run, or on the CPU a budget of instructions in "
                    "proportion; compiling gets 4 times that",
                    .number = &options->machine.seconds,
                    1,
                    3600};
}

Option jobs_option(CourseOptions *options) {
    return (Option){"--jobs", "N", "kernels to check at once", .number = &options->jobs, 1, 256};
}

Machine open_course_machine(const CourseOptions *options) {
    const WlArch *arch = options->machine.arch ? options->machine.arch : wl_arch_find(9, 0);
    const WlCard *card = typical_card(arch);
    const StandIn stand_in = {card->name, rates_of_card(card->name, arch, card->sm_count)};
    return open_machine(&options->machine, &stand_in);
}

Catalog chosen_exercises(CourseOptions *options) {
    Catalog catalog = open_catalog(options->exercises);
    keep_exercises(&catalog, &options->labs);
    strings_free(&options->labs);
    return catalog;
}

Catalog the_one_exercise(const Arguments *arguments, CourseOptions *options) {
    if (options->labs.count != 1) {
        fail(STATUS_USAGE, "name one lab, as in `%s 3`; `warplab list` shows them",
             arguments->command);
    }
    return chosen_exercises(options);
}
