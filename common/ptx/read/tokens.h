// Cuts PTX into tokens. After a failure there are no more, so every loop of the reader ends.
#ifndef WARPLAB_PTX_READ_TOKENS_H
#define WARPLAB_PTX_READ_TOKENS_H

#include <stdint.h>

#include "base/text.h"

// A word, a ".word", a number, a string with its quotes, or one other character; empty at the end.
typedef struct {
    const char *start;
    size_t length;
} Token;

typedef struct {
    const char *text;
    Token next;
    Text *problem;
    bool has_failed, is_too_large;
} Tokens;

Tokens start_tokens(const char *text, Text *problem);
Token take_token(Tokens *tokens);

bool is_token(Token token, const char *text);
bool is_number(Token token);
bool is_dotted(Token token);

// Takes the next token if it is this one.
bool take_if(Tokens *tokens, const char *text);
void expect(Tokens *tokens, const char *text);
uint32_t expect_count(Tokens *tokens, uint32_t most);

// Takes everything up to and including this token.
void skip_past(Tokens *tokens, const char *text);

// `what` can follow "has".
void refuse_ptx(Tokens *tokens, const char *what);
void refuse_size(Tokens *tokens, const char *what);

#endif
