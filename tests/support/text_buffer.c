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

void buffer_printf(struct text_buffer *buffer, const char *format, ...)
{
    size_t room = sizeof buffer->text - buffer->length;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(buffer->text + buffer->length, room, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, room - 1);
    buffer->length += (size_t)length;
}
