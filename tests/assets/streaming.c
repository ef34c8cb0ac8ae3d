#include "assets/streaming.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_CHANNELS = 8, MOST_SAMPLES = 1 << 21 };

int streaming_reset(void **state)
{
    fixture_reset(state);
    return setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
}

float ramp_sample(uint32_t frame, uint32_t channel)
{
    return (float)(frame * MOST_CHANNELS + channel + 1) / (1 << 24);
}

const char *write_ramp(const char *name, uint32_t frames, uint32_t channels, uint32_t rate)
{
    static float samples[MOST_SAMPLES];
    assert_true(channels <= MOST_CHANNELS && frames * channels <= MOST_SAMPLES);
    for (uint32_t i = 0; i < frames * channels; i++)
        samples[i] = ramp_sample(i / channels, i % channels);
    return scratch_audio(name, samples, frames, channels, rate, 0);
}

bool is_ramp_page(const struct clip *clip, uint32_t page, const float *samples)
{
    for (uint32_t i = 0; samples && i < clip->channels * PAGE_FRAMES; i++) {
        uint32_t frame = page * PAGE_FRAMES + i % PAGE_FRAMES;
        if (samples[i] != (frame < clip->frames ? ramp_sample(frame, i / PAGE_FRAMES) : 0))
            return false;
    }
    return samples != NULL;
}

void assert_streams_ramp(const struct clip *clip)
{
    static float samples[MOST_CHANNELS * PAGE_FRAMES];
    assert_null(clip->samples);
    assert_non_null(clip->stream);
    for (uint32_t page = 0; page < clip_page_count(clip); page++) {
        assert_int_equal(stream_read(clip, page, samples), 0);
        assert_true(is_ramp_page(clip, page, samples));
    }
}

const struct clip *clip_named(const char *path)
{
    return definition_of(NAMES_CLIP, path);
}

const struct clip *load_stream(const char *path)
{
    add("events: {e: {clip: %s, stream: true}}", path);
    load_text(built());
    return clip_named(path);
}

void damage(const char *path, off_t offset)
{
    int descriptor = open(path, O_RDWR);
    unsigned char byte = 0;
    assert_int_equal(pread(descriptor, &byte, 1, offset), 1);
    byte ^= 0x40;
    assert_int_equal(pwrite(descriptor, &byte, 1, offset), 1);
    close(descriptor);
}
