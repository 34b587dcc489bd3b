// The occupancy calculator. A request (request.h) becomes questions (questions.h), the model turns
// those into answers (answers.h), and they are explained, tabulated, swept or written as records.
#include <stdlib.h>

#include "cli/occupancy/explain.h"
#include "cli/occupancy/records.h"
#include "cli/occupancy/request.h"
#include "cli/occupancy/sweep.h"
#include "cli/occupancy/wording.h"

static void warn_of_dynamic_shared(const Questions *questions) {
    for (size_t i = 0; questions->request->source && i < answer_count(questions); i++) {
        const Answer answer = answer_at(questions, i);
        if (lacks_dynamic_size(&answer)) {
            char *name = shown_name(answer.reported);
            note("%s has dynamic shared memory (extern __shared__), which is not counted; give "
                 "--dynamic-smem the launch's third argument",
                 name);
            free(name);
            return;
        }
    }
}

// These go to standard error, so that they reach the user in every format.
static void warn_of_doubts(const Questions *questions) {
    const Report *report = &questions->report;
    int64_t interleaved = 0;
    for (size_t i = 0; i < report->count; i++) {
        interleaved += report->kernels[i].is_interleaved;
    }
    if (interleaved > 0) {
        note("parallel jobs mixed their lines, so %s marked interleaved may have another's "
             "figures; build with `make -O` or one job, or use `cuobjdump -res-usage`",
             counted(interleaved, "kernel").text);
    }
    warn_of_dynamic_shared(questions);
    if (report->unfinished > 0) {
        note("the report has no figures for %s that it names; it may have been cut short",
             counted((int64_t)report->unfinished, "kernel").text);
    }
    if (questions->has_gpu && questions->gpu.arch.is_estimated) {
        note("compute capability %s is not in the table, so answers for this card are estimates: "
             "its own sizes, with the rules of %s",
             capability_text(&questions->gpu.arch).text, questions->gpu.arch.family);
    }
}

static int sweep(const Answer *own) {
    const Curve curve = sweep_curve(own);
    print_curve(&curve);
    const int status = own->request->plot ? plot_curve(&curve) : STATUS_DONE;
    free(curve.points);
    return status;
}

int calculate(const Request *request) {
    Questions questions = gather_questions(request);
    warn_of_doubts(&questions);
    const Answer first = answer_at(&questions, 0);
    int status = STATUS_DONE;
    if (request->sweep != SWEEP_NONE) {
        status = sweep(&first);
    } else if (request->format == FORMAT_CSV) {
        print_csv(&questions);
    } else if (request->format == FORMAT_JSON) {
        print_json(&questions);
    } else if (answer_count(&questions) == 1) {
        explain(&first);
    } else {
        print_answers(&questions);
    }
    if (request->plot && request->sweep == SWEEP_NONE) {
        status = plot_sm(&first);
    }
    questions_free(&questions);
    return status;
}
