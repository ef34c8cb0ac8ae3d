#include "support/cues.h"

#include "support/studio.h"

const char *picks(const struct take *take)
{
    struct draft letters = {0};
    for (size_t i = 0; i < count_of(take, "/on/clip"); i++)
        draft_add(&letters, "%c", strrchr(remark_of(take, "/on/clip", i)->words, '.')[-1]);
    return textf("%s", letters.text);
}

size_t occurrences(const char *text, char letter)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == letter;
    return count;
}

const char *repeated(int times, const char *first, const char *second)
{
    struct draft script = {0};
    draft_add(&script, "0 /subscribe /on/clip\n");
    for (int i = 0; i < times; i++)
        draft_add(&script, "%g %s\n%g %s\n", i * 0.01, first, i * 0.01, second);
    return textf("%s", script.text);
}

double side_at(const struct take *take, uint32_t channel, size_t frame)
{
    return sample_at(take, channel, frame) / CLIP_PEAK;
}

long ramp_frame(const struct take *take, size_t frame, size_t length)
{
    return lround(gain_at(take, (double)frame / take->rate) * (double)length) - 1;
}
