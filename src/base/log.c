#include "base/log.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

enum level { LEVEL_INFO, LEVEL_WARNING, LEVEL_ERROR };

static const char *program = "foleyd";

static pthread_mutex_t kept_lock = PTHREAD_MUTEX_INITIALIZER;
static struct log_entry kept[LOG_KEPT]; /* by number, round and round */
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

static PRINTF_LIKE(2, 0) void log_line(enum level level, const char *format, va_list arguments)
{
    static const char *const words[] = {"", "warning: ", "error: "};
    char raw[2048], clean[sizeof raw];
    vsnprintf(raw, sizeof raw, format, arguments);
    text_clean(clean, sizeof clean, raw, false);
    fprintf(stderr, "%s: %s%s\n", program, words[level], clean);
    if (level != LEVEL_INFO)
        keep(level == LEVEL_ERROR, clean);
}

void log_info(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_line(LEVEL_INFO, format, arguments);
    va_end(arguments);
}

void log_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_line(LEVEL_WARNING, format, arguments);
    va_end(arguments);
}

void log_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_line(LEVEL_ERROR, format, arguments);
    va_end(arguments);
}
