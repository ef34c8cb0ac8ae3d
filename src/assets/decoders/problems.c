#include "assets/decoders/problems.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

bool problems_fail(struct audio_problems *problems, const char *format, ...)
{
    if (problems->fault[0])
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problems->fault, sizeof problems->fault, format, arguments);
    va_end(arguments);
    size_t length = strlen(problems->fault);
    if (length > 0 && problems->fault[length - 1] == '.')
        problems->fault[length - 1] = '\0';
    return false;
}

bool problems_fail_with_errno(struct audio_problems *problems, int error)
{
    char text[AUDIO_MESSAGE_BYTES];
    problems->ran_out_of_memory |= error == ENOMEM;
    return problems_fail(problems, "%s",
                         uv_strerror_r(uv_translate_sys_error(error), text, sizeof text));
}

void problems_add_flaw(struct audio_problems *problems, enum flaw flaw, int64_t frame,
                       uint32_t rate)
{
    static const struct {
        const char *cause, *effect;
    } words[] = {
        [FLAW_HOLE] = {"is damaged", ""},
        [FLAW_TRUNCATED] = {"is truncated", "; what is left of it plays"},
        [FLAW_NEW_FORMAT] = {"changes its rate or channels", "; the rest does not play"},
        [FLAW_UNREAD_REST] = {"cannot be read beyond a join", "; the rest does not play"},
    };
    if (flaw == FLAW_NONE || problems->damage[0])
        return;
    long long hundredths = MAX(frame, 0) * 100 / rate;
    snprintf(problems->damage, sizeof problems->damage, "%s at %lld:%02lld.%02lld%s",
             words[flaw].cause, hundredths / 6000, hundredths / 100 % 60, hundredths % 100,
             words[flaw].effect);
}
