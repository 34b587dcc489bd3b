// warplab explain: runs a CUDA program on the CPU, and says what is wrong or slow in its kernels.
#include <stdio.h>

#include "cli/commands.h"
#include "cli/explain/call/calls.h"
#include "cli/explain/explanation.h"

static void report(const Explanation *explanation) {
    const ExplainRequest *request = explanation->request;
    const Journal *journal = explanation->journal;
    if (request->format == FORMAT_JSON) {
        print_explanation_json(explanation);
        if (explanation->ending.kind) {
            note("%s", explanation->ending.text);
        }
    } else {
        fputs(text_string(&journal->output), stdout);
        if (!*journal->cannot_run || explanation->kernel_count > 0) {
            print_explanation(explanation);
        }
    }
    fflush(stdout);
    if (request->out) {
        write_page(explanation);
    }
    if (*journal->cannot_run) {
        note("%s", journal->cannot_run);
    } else if (explanation->is_empty && explanation->faults.count == 0) {
        note(request->calls.count > 0
                 ? "the calls launched no kernel"
                 : "the program ended without launching a kernel. If it needs arguments, give it "
                   "--args; or say what to run with --call");
    }
    if (journal->lacks_main ||
        (explanation->is_empty && !*journal->cannot_run && explanation->faults.count == 0)) {
        print_all_suggestions(request, explanation->program);
    }
}

int command_explain(Arguments *arguments) {
    ExplainRequest request = read_explain_request(arguments);
    if (request.out) {
        check_page_folder(request.out);
    }
    prepare_calls(&request);
    Program program = build_program(&request);
    Journal *journal = new_journal(&program, &request.card);
    run_program(&request, &program, journal);
    Text counters = {0};
    if (request.wants_counters && journal->launched_count > 0) {
        read_hardware_counters(&request, &program, &counters);
    }
    Explanation explanation = explain_run(&request, &program, journal, text_string(&counters));
    report(&explanation);
    const int status = explanation.exit_status;
    explanation_free(&explanation);
    text_free(&counters);
    journal_free(journal);
    program_free(&program);
    explain_request_free(&request);
    return status;
}
