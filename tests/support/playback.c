#include "support/playback.h"

#include "support/run_script.h"

const char *clips_played(const struct run_result *result)
{
    struct text_buffer letters = {0};
    for (size_t i = 0; i < count_of(result, "/on/clip"); i++)
        buffer_printf(&letters, "%c", strrchr(nth_message(result, "/on/clip", i)->words, '.')[-1]);
    return textf("%s", letters.text);
}

size_t occurrences(const char *text, char letter)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == letter;
    return count;
}

const char *repeating_script(int times, const char *first, const char *second)
{
    struct text_buffer script = {0};
    buffer_printf(&script, "0 /subscribe /on/clip\n");
    for (int i = 0; i < times; i++)
        buffer_printf(&script, "%g %s\n%g %s\n", i * 0.01, first, i * 0.01, second);
    return textf("%s", script.text);
}

double side_at(const struct run_result *result, uint32_t channel, size_t frame)
{
    return sample_at(result, channel, frame) / CLIP_PEAK;
}

long ramp_frame(const struct run_result *result, size_t frame, size_t length)
{
    return lround(gain_at(result, (double)frame / result->rate) * (double)length) - 1;
}
