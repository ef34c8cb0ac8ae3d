#include "output/hush.h"

#include <alsa/asoundlib.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "base/macros.h"

typedef void jack_handler(const char *message);

static void ignore_alsa(const char *file, int line, const char *function, int error,
                        const char *format, ...)
{
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

static void ignore_jack(const char *message)
{
    (void)message;
}

/* The hooks are looked up because only PortAudio's build decides whether JACK is loaded. */
static void hush_jack(const char *hook)
{
    void (*set)(jack_handler *) = dlsym(RTLD_DEFAULT, hook);
    if (set)
        set(ignore_jack);
}

#ifdef __GLIBC__
static ssize_t write_unless_trace(void *real_stderr, const char *text, size_t size)
{
    static const char *const traces[] = {"Expression '", "Note: ", "Warning: ", "[src/libmpg123/"};
    for (size_t i = 0; i < COUNT_OF(traces); i++) {
        if (size >= strlen(traces[i]) && memcmp(text, traces[i], strlen(traces[i])) == 0)
            return (ssize_t)size;
    }
    return (ssize_t)fwrite(text, 1, size, real_stderr);
}
#endif

/* PortAudio traces each failed ALSA call to `stderr`, at any time and from any of its threads, and
 * exports no hook; nor does the MP3 decoder. glibc lets a filter take that stream's place. */
static void hush_the_rest(void)
{
#ifdef __GLIBC__
    FILE *filter = fopencookie(stderr, "w", (cookie_io_functions_t){.write = write_unless_trace});
    if (filter) {
        /* Without a buffer, lines would arrive in pieces once PipeWire calls setlinebuf(). */
        static char line[BUFSIZ];
        setvbuf(filter, line, _IOLBF, sizeof line);
        stderr = filter;
    }
#endif
}

static void hush_all(void)
{
    snd_lib_error_set_handler(ignore_alsa);
    hush_jack("jack_set_error_function");
    hush_jack("jack_set_info_function");
    hush_the_rest();
}

void hush_audio_libraries(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, hush_all);
}
