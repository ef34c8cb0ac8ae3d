#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <syslog.h>
#include <unistd.h>

#include "base/text.h"

static const char *program = "foleyd";

void log_set_program(const char *name)
{
    program = name;
}

/* The variable alone may have been inherited by a program whose log goes elsewhere. */
static bool goes_to_journal(void)
{
    const char *stream = getenv("JOURNAL_STREAM");
    struct stat status;
    if (!stream || fstat(STDERR_FILENO, &status) != 0)
        return false;
    char own[48];
    snprintf(own, sizeof own, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    return strcmp(stream, own) == 0;
}

void log_diagnostic(bool is_mistake, const char *line)
{
    if (goes_to_journal())
        fprintf(stderr, "<%d>%s\n", is_mistake ? LOG_ERR : LOG_WARNING, line);
    else
        fprintf(stderr, "%s\n", line);
}

static PRINTF_LIKE(3, 0) void log_line(int priority, const char *level, const char *format,
                                       va_list arguments)
{
    char raw[2048], clean[sizeof raw];
    vsnprintf(raw, sizeof raw, format, arguments);
    text_clean(clean, sizeof clean, raw, false);
    if (goes_to_journal())
        fprintf(stderr, "<%d>%s\n", priority, clean);
    else
        fprintf(stderr, "%s: %s%s\n", program, level, clean);
}

void log_info(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_line(LOG_INFO, "", format, arguments);
    va_end(arguments);
}

void log_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_line(LOG_WARNING, "warning: ", format, arguments);
    va_end(arguments);
}

void log_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_line(LOG_ERR, "error: ", format, arguments);
    va_end(arguments);
}
