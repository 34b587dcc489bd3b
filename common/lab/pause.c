// The pause between two screens of --step.
#include <stdio.h>
#include <unistd.h>

#include "base/terminal.h"
#include "lab/print.h"

void wait_for_enter(const char *then) {
    fflush(stdout);
    fprintf(stderr, "\nPress Enter %s. ", then);
    // A byte at a time, so that the next lab still finds the lines that are meant for it.
    char typed = '\0';
    while (read(STDIN_FILENO, &typed, 1) == 1 && typed != '\n') {
    }
    fputc('\n', stderr);
    if (typed == '\n' && *style(STYLE_PLAIN)) {
        fputs("\033[H\033[2J", stdout);
        fflush(stdout);
    }
}
