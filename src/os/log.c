#include "os/log.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <syslog.h>
#include <unistd.h>

#include "base/text.h"
#include "os/descriptor.h"

enum { LINE_BYTES = 2048, PREFIX_BYTES = 64 };

static const char *program = "foleyd";

static pthread_mutex_t kept_lock = PTHREAD_MUTEX_INITIALIZER;
static struct log_entry kept[LOG_KEPT]; /* An entry's number wraps round this array. */
static uint64_t latest;

static pthread_mutex_t write_lock = PTHREAD_MUTEX_INITIALIZER;
static int patience = -1; /* A line waits for this many milliseconds, or for ever. */
static uint64_t lost_lines;

void log_set_patience(int milliseconds)
{
    pthread_mutex_lock(&write_lock);
    patience = milliseconds;
    pthread_mutex_unlock(&write_lock);
}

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

/* Returns the length of the line. */
static size_t format_line(char *line, size_t room, int priority, const char *level,
                          const char *text)
{
    if (goes_to_journal())
        snprintf(line, room, "<%d>%s\n", priority, text);
    else
        snprintf(line, room, "%s: %s%s\n", program, level, text);
    return strlen(line);
}

/* Once a line has been lost, no other waits until the reader is back. */
static bool has_room(void)
{
    struct pollfd log = {STDERR_FILENO, POLLOUT, 0};
    int ready = 0;
    do
        ready = poll(&log, 1, lost_lines > 0 ? 0 : patience);
    while (ready < 0 && errno == EINTR);
    return ready != 0;
}

/* The descriptor is shared with the parent, so it cannot be made non-blocking. But a pipe that has
 * room takes PIPE_BUF bytes at once. */
static bool write_if_read(const char *text, size_t size)
{
    for (size_t done = 0; done < size; done += PIPE_BUF) {
        if (!has_room())
            return false;
        file_write(STDERR_FILENO, text + done, MIN(size - done, PIPE_BUF));
    }
    return true;
}

static void tell_of_lost_lines(void)
{
    char text[2 * PREFIX_BYTES], line[PREFIX_BYTES + sizeof text];
    snprintf(text, sizeof text, "the log was not read, and has lost %ju line%s",
             (uintmax_t)lost_lines, lost_lines == 1 ? "" : "s");
    if (write_if_read(line, format_line(line, sizeof line, LOG_WARNING, "warning: ", text)))
        lost_lines = 0;
}

void log_write(const char *line, size_t size)
{
    pthread_mutex_lock(&write_lock);
    if (lost_lines > 0)
        tell_of_lost_lines();
    if (lost_lines > 0 || !write_if_read(line, size))
        lost_lines++;
    pthread_mutex_unlock(&write_lock);
}

void log_diagnostic(bool is_mistake, const char *text)
{
    size_t room = PREFIX_BYTES + strlen(text);
    char *line = malloc(room);
    if (line && goes_to_journal())
        log_write(line, format_line(line, room, is_mistake ? LOG_ERR : LOG_WARNING, "", text));
    else if (line)
        log_write(line, (size_t)snprintf(line, room, "%s\n", text));
    free(line);
    keep(is_mistake, text);
}

static PRINTF_LIKE(3, 0) void log_line(int priority, const char *level, const char *format,
                                       va_list arguments)
{
    char raw[LINE_BYTES], clean[LINE_BYTES], line[PREFIX_BYTES + LINE_BYTES];
    vsnprintf(raw, sizeof raw, format, arguments);
    text_clean(clean, sizeof clean, raw, false);
    log_write(line, format_line(line, sizeof line, priority, level, clean));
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
