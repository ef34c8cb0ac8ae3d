#include "os/log.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <syslog.h>
#include <unistd.h>

#include "base/text.h"

static const char *program = "foleyd";

static pthread_mutex_t kept_lock = PTHREAD_MUTEX_INITIALIZER;
static struct log_entry kept[LOG_KEPT]; /* An entry's number wraps round this array. */
static uint64_t latest;

void log_set_program(const char *name)
{
    program = name;
}

static void keep(bool is_error, const char *text)
{
    pthread_mutex_lock(&kept_lock);
    struct log_entry *entry = &kept[++latest % LOG_KEPT];
    *entry = (struct log_entry){.number = latest, .time = time(NULL), .is_error = is_error};
    text_clean(entry->text, sizeof entry->text, text, false);
    pthread_mutex_unlock(&kept_lock);
}

bool log_entry_after(uint64_t number, struct log_entry *entry)
{
    pthread_mutex_lock(&kept_lock);
    bool found = number < latest;
    if (found)
        *entry = kept[(latest - MIN(latest - number, LOG_KEPT) + 1) % LOG_KEPT];
    pthread_mutex_unlock(&kept_lock);
    return found;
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

/* This bypasses `stderr`, whose filter might mistake a file's name for a library's message. */
void log_diagnostic(bool is_mistake, const char *line)
{
    if (goes_to_journal())
        dprintf(STDERR_FILENO, "<%d>%s\n", is_mistake ? LOG_ERR : LOG_WARNING, line);
    else
        dprintf(STDERR_FILENO, "%s\n", line);
    keep(is_mistake, line);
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
    if (priority != LOG_INFO)
        keep(priority == LOG_ERR, clean);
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
