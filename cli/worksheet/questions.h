// A lab's questions.txt, with the numbers drawn for one student.
#ifndef WARPLAB_CLI_WORKSHEET_QUESTIONS_H
#define WARPLAB_CLI_WORKSHEET_QUESTIONS_H

#include "cli/worksheet/own_answer.h"

enum { MOST_PARTS = 8 };

typedef struct {
    char *text;
    Givens givens;
    char *variant; // The public cells of the student's row in the table of variants, or "".
    const QuestionKind *kinds[MOST_PARTS];
    char *prompts[MOST_PARTS];
    OwnAnswer *own[MOST_PARTS]; // NULL where the model answers.
    size_t kind_count;
} Question;

typedef struct {
    Question *items;
    size_t count;
    char set[9]; // Names these numbers and asks, so that a worksheet for others is recognized.
} QuestionSet;

// The same student, in upper or lower case, always gets the same numbers; "" gets the first of
// each. A mistake in the file ends the program.
QuestionSet load_question_set(const char *path, const char *lab, const char *student);
void question_set_free(QuestionSet *questions);

// The worksheet, with nothing filled in.
Text blank_worksheet(const QuestionSet *questions, const char *lab, const char *student);

#endif
