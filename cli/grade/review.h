// The list that ends a run: what a person should look at before the marks go out.
#ifndef WARPLAB_CLI_GRADE_REVIEW_H
#define WARPLAB_CLI_GRADE_REVIEW_H

#include "base/text.h"

typedef enum {
    TOPIC_PENDING,
    TOPIC_CHANGED,
    TOPIC_OUTDATED,
    TOPIC_NOTHING,
    TOPIC_ID,
    TOPIC_COPIES,
    TOPIC_ADJUSTED,
    TOPIC_GRADEBOOK,
    TOPIC_RETURN,
    TOPIC_VERSIONS,
    TOPIC_STARTER,
    TOPIC_UNREAD,
    TOPIC_LATE,
    TOPIC_OTHER,
    TOPIC_COUNT
} Topic;

typedef struct {
    Strings lines[TOPIC_COUNT];
    Strings students; // Those whose marks a person may want to adjust.
} Review;

void review_add(Review *review, Topic topic, const char *format, ...) PRINTF_LIKE(3, 4);

// A line that starts with a student's name. They are offered a row for --adjustments.
void review_about(Review *review, Topic topic, const char *student, const char *format, ...)
    PRINTF_LIKE(4, 5);
void review_offer_row(Review *review, const char *student);

// With at most `most` lines under each heading.
Text review_text(const Review *review, size_t most);

void review_free(Review *review);

#endif
