#include "os/clock.h"
#include "output/realtime/renderer.h"
#include "output/rig.h"
#include "support/process.h"
#include "support/test.h"

enum { BLOCK = 256 };

/* Counts the blocks that were not due exactly one block after the one before. */
static uint32_t count_skips(void)
{
    uint32_t skips = 0;
    for (uint32_t i = 1; i < counter.blocks && i < REMEMBERED_BLOCKS; i++) {
        double step = (double)(counter.heard_at[i] - counter.heard_at[i - 1]);
        skips += fabs(step - 1e9 * BLOCK / RATE) > 1;
    }
    return skips;
}

TEST(it_keeps_real_time_without_jitter)
{
    int64_t began = wall_now();
    counter_start("Null", 2, BLOCK);
    assert_int_equal(output_rate(counter.output), RATE);
    counter_run_for(0.5);
    struct output_status status = counter_status();
    counter_stop();

    assert_string_equal(status.device, "null");
    assert_near(status.latency, (double)BLOCK / RATE, 1e-6);
    assert_true(count_skips() <= status.underruns);
    assert_true(counter.heard_at[0] > began);
    assert_true(counter.heard_at[counter.blocks - 2] <= wall_now() + MILLISECOND);
    assert_string_equal(logged(), "");
}

TEST(it_catches_up_after_a_short_stall)
{
    /* A busy machine can make a short stall a long one, but not every time. */
    uint32_t skips = 1;
    for (int attempt = 0; attempt < 10 && skips; attempt++) {
        counter_start("null", 1, BLOCK);
        counter.stall = 50 * MILLISECOND;
        counter_run_for(0.2);
        skips = counter_status().underruns;
        counter_stop();
        skips += count_skips();
    }
    assert_int_equal(skips, 0);
}

TEST(it_skips_a_long_stall_and_counts_it)
{
    counter_start("null", 1, BLOCK);
    counter.stall = 400 * MILLISECOND;
    counter_run_for(0.05);
    struct output_status status = counter_status();
    counter_stop();
    assert_true(status.underruns >= 1 && count_skips() >= 1);
    assert_true(status.load > 0 && status.load <= 1);
}

TEST(closing_waits_for_the_callback_and_never_calls_it_again)
{
    counter_start("null", 1, BLOCK);
    counter.stall = 100 * MILLISECOND;
    assert_eventually(counter.stall == 0);
    counter_stop();
    uint32_t blocks = counter.blocks;
    pause_seconds(0.05);
    assert_int_equal(counter.blocks, blocks);
}

/* Each sample is the time at which it should be heard, in frames. */
static void tell_time(void *calls, float *block, int64_t heard_at)
{
    for (int i = 0; i < BLOCK; i++)
        block[i] = (float)(round((double)heard_at * RATE / 1e9) + i);
    ++*(uint32_t *)calls;
}

TEST(the_renderer_serves_buffers_of_any_size_without_reading_ahead)
{
    struct renderer renderer;
    uint32_t calls = 0, frame = 0;
    assert_true(renderer_init(&renderer, 1, BLOCK));
    assert_int_equal(renderer_settle_rate(&renderer, RATE), RATE);
    assert_int_equal(renderer_settle_rate(&renderer, 44100), RATE);
    assert_false(renderer_try_acquire(&renderer));
    renderer_start(&renderer, tell_time, &calls);
    assert_true(renderer_try_acquire(&renderer));
    assert_false(renderer_try_acquire(&renderer));

    for (uint32_t size = 0; size < 1000; size += 37) {
        float samples[1000];
        renderer_read(&renderer, samples, size, duration_of_frames(frame, RATE));
        for (uint32_t i = 0; i < size; i++)
            assert_near(samples[i], frame++, 0);
        assert_int_equal(calls, (frame + BLOCK - 1) / BLOCK);
    }
    renderer_free(&renderer);
}

TEST(durations_stay_exact_for_a_century)
{
    int64_t seconds = INT64_C(100) * 365 * 86400;
    assert_int_equal(duration_of_frames(seconds * RATE + 48, RATE), seconds * SECOND + MILLISECOND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(it_keeps_real_time_without_jitter),
        RIG_TEST(it_catches_up_after_a_short_stall),
        RIG_TEST(it_skips_a_long_stall_and_counts_it),
        RIG_TEST(closing_waits_for_the_callback_and_never_calls_it_again),
        RIG_TEST(the_renderer_serves_buffers_of_any_size_without_reading_ahead),
        RIG_TEST(durations_stay_exact_for_a_century),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
