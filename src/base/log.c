#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

static const char *program = "foleyd";

void log_set_program(const char *name)
{
    program = name;
}

static PRINTF_LIKE(2, 0) void log_line(const char *level, const char *format, va_list arguments)
{
    char raw[2048], clean[sizeof raw];
    vsnprintf(raw, sizeof raw, format, arguments);
    text_clean(clean, sizeof clean, raw, false);
    fprintf(stderr, "%s: %s%s\n", program, level, clean);
}

void log_info(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_line("", format, arguments);
    va_end(arguments);
}

void log_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_line("warning: ", format, arguments);
    va_end(arguments);
}

void log_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_line("error: ", format, arguments);
    va_end(arguments);
}
