/* Tests which speaker of a real sound server each channel reaches. */
#include <signal.h>
#include <stdlib.h>

#include "base/macros.h"
#include "output/rig.h"
#include "support/pipewire.h"
#include "support/process.h"
#include "support/sound_server.h"
#include "support/test.h"

enum { BLOCK = 256, MOST_SPEAKERS = 8 };
#define UNIT 0.0625f

/* Each channel holds its own number, from 1, in that unit. */
static void play_numbers(void *context, float *block, int64_t heard_at)
{
    (void)context, (void)heard_at;
    for (uint32_t i = 0; i < BLOCK * counter.channels; i++)
        block[i] = (float)(i % counter.channels + 1) * UNIT;
}

struct routing {
    uint32_t channels, speakers;
    enum channel_order order;
    float heard[MOST_SPEAKERS]; /* Each speaker should play this number. */
};

/* Three channels play as 5.0, and seven as 7.1 with the back centre shared by the rear pair. */
static const struct routing routings[] = {
    {4, 4, CHANNEL_ORDER_AUTO, {1, 2, 3, 4}},
    {5, 5, CHANNEL_ORDER_AUTO, {1, 2, 3, 4, 5}},
    {3, 5, CHANNEL_ORDER_AUTO, {1, 2, 3, 0, 0}},
    {6, 6, CHANNEL_ORDER_AUTO, {1, 2, 3, 4, 5, 6}},
    {6, 6, CHANNEL_ORDER_ALSA, {1, 2, 3, 4, 5, 6}},
    {6, 6, CHANNEL_ORDER_WAV, {1, 2, 5, 6, 3, 4}},
    {8, 8, CHANNEL_ORDER_AUTO, {1, 2, 3, 4, 5, 6, 7, 8}},
    {7, 8, CHANNEL_ORDER_AUTO, {1, 2, 3, 4, 3.536f, 3.536f, 6, 7}},
};

/* The levels are steady, so any frame that is not in a gap tells them all. */
static bool record_numbers(uint32_t speakers, float *numbers)
{
    size_t frames = 0;
    float *heard = sound_server_record(0.05, &frames);
    for (uint32_t i = 0; i < speakers; i++)
        numbers[i] = heard[(frames - 1) * speakers + i] / UNIT;
    free(heard);
    return fabsf(numbers[0] - 1) < 0.001f;
}

static void assert_routing(const struct routing *routing, const char *device)
{
    counter.channels = routing->channels;
    counter.output = output_open(
        &(struct output_options){device, RATE, routing->channels, BLOCK, routing->order});
    output_start(counter.output, play_numbers, NULL);
    float numbers[MOST_SPEAKERS] = {0};
    assert_eventually(record_numbers(routing->speakers, numbers));
    for (uint32_t i = 0; i < routing->speakers; i++) {
        if (fabsf(numbers[i] - routing->heard[i]) > 0.01f)
            fail_msg("with %u channels on %s, speaker %u has %g and not %g", routing->channels,
                     device, i + 1, numbers[i], routing->heard[i]);
    }
    counter_stop();
}

/* A second client keeps a server with no card from playing in long steps. */
static void keep_prompt(void)
{
    process_spawn((const char *[]){"parec", "--device=out.monitor", "--latency-msec=20", NULL},
                  NULL, NULL);
}

TEST(each_channel_reaches_its_speaker_on_pulseaudio)
{
    sound_server_isolate();
    for (size_t i = 0; i < COUNT_OF(routings); i++) {
        sound_server_set_channels(routings[i].speakers);
        sound_server_start();
        keep_prompt();
        assert_routing(&routings[i], "default");
        sound_server_stop();
    }
}

TEST(each_channel_reaches_its_speaker_on_pipewire_by_either_plug_in)
{
    sound_server_isolate();
    configure_alsa(pipewire_alsa_configuration());
    for (size_t i = 0; i < COUNT_OF(routings); i++) {
        sound_server_set_channels(routings[i].speakers);
        pipewire_start();
        assert_routing(&routings[i], "default");
        assert_routing(&routings[i], "pulse");
        pipewire_stop(SIGKILL);
    }
}

TEST(channels_past_the_eighth_keep_their_places)
{
    float frames[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19};
    const float wanted[] = {1, 2, 5, 6, 3, 4, 7, 8, 9, 11, 12, 15, 16, 13, 14, 17, 18, 19};
    channel_order_to_alsa(frames, 2, 9);
    assert_memory_equal(frames, wanted, sizeof wanted);
}

TEST(frames_that_grow_do_not_overwrite_each_other)
{
    float frames[15] = {1, 2, 3, 11, 12, 13, 21, 22, 23};
    const float wanted[] = {1, 2, 0, 0, 3, 11, 12, 0, 0, 13, 21, 22, 0, 0, 23};
    channel_order_to_alsa(frames, 3, 3);
    assert_memory_equal(frames, wanted, sizeof wanted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(channels_past_the_eighth_keep_their_places),
        cmocka_unit_test(frames_that_grow_do_not_overwrite_each_other),
        RIG_TEST(each_channel_reaches_its_speaker_on_pulseaudio),
        RIG_TEST(each_channel_reaches_its_speaker_on_pipewire_by_either_plug_in),
    };
    size_t count = COUNT_OF(tests) - !pipewire_is_installed() - !sound_server_is_installed();
    return _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
}
