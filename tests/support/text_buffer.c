#include "support/text_buffer.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/test.h"

const char *textf(const char *format, ...)
{
    static char *texts[256];
    static size_t turn;
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    assert_true(length >= 0);
    char **place = &texts[turn++ % COUNT_OF(texts)];
    free(*place);
    return *place = text;
}

void buffer_printf(struct text_buffer *draft, const char *format, ...)
{
    size_t room = sizeof draft->text - draft->length;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(draft->text + draft->length, room, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, room - 1);
    draft->length += (size_t)length;
}
