#include "control/addresses/token.h"

#include <string.h>

bool token_read(struct call *call, uint32_t index, struct token *token)
{
    double number = 0;
    token->value = index < call->count ? call->arguments[index] : osc_int(0);
    token->text[0] = '\0';
    if (token->value.type != OSC_TEXT)
        return index >= call->count || call_number(call, index, &number);
    token->value = osc_text(osc_text_as_sent(&token->value));
    if (strlen(token->value.text) >= TOKEN_BYTES)
        return call_refuse(call, ERROR_BAD_ARGUMENT, "a token is at most 255 bytes long");
    text_clean(token->text, sizeof token->text, token->value.text, true);
    return true;
}

struct attachment token_attachment(const struct token *token)
{
    return (struct attachment){token, offsetof(struct token, text) + strlen(token->text) + 1};
}

struct osc_argument token_of(const struct reply *reply)
{
    const struct osc_argument *value = reply->attachment;
    if (value->type == OSC_TEXT)
        return osc_text((const char *)reply->attachment + offsetof(struct token, text));
    return value->type == OSC_INT ? osc_int(value->number) : osc_float(value->number);
}
