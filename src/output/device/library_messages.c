#include "output/device/library_messages.h"

#include <alsa/asoundlib.h>
#include <uv.h>

#include "os/libraries.h"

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
static void silence_jack(const char *hook)
{
    void (*set)(jack_handler *) = libraries_find(hook);
    if (set)
        set(ignore_jack);
}

/* PortAudio traces each failed ALSA call to `stderr`, at any time and from any of its threads. It
 * exports no hook, and nor does the MP3 decoder, so their lines are filtered out. */
static void silence_all(void)
{
    static const char *const traces[] = {"Expression '", "Note: ", "Warning: ", "[src/libmpg123/",
                                         NULL};
    snd_lib_error_set_handler(ignore_alsa);
    silence_jack("jack_set_error_function");
    silence_jack("jack_set_info_function");
    libraries_filter_stderr(traces);
}

void library_messages_silence(void)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, silence_all);
}
