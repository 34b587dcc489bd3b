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
    TOPIC_GRADEBOOK,
    TOPIC_VERSIONS,
    TOPIC_STARTER,
    TOPIC_UNREAD,
    TOPIC_LATE,
    TOPIC_OTHER,
    TOPIC_COUNT
} Topic;

typedef struct {
    Strings lines[TOPIC_COUNT];
} Review;

void review_add(Review *review, Topic topic, const char *format, ...) PRINTF_LIKE(3, 4);

// With at most `most` lines under each heading.
Text review_text(const Review *review, size_t most);

void review_free(Review *review);

#endif
