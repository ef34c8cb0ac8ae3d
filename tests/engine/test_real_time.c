/* Tests that no command makes the audio thread allocate, free, lock, log or do I/O. */
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/ring.h"
#include "engine/trap.h"
#include "os/log.h"
#include "osc/packet.h"
#include "output/recording/recorder.h"
#include "support/examples.h"
#include "support/harness.h"
#include "support/process.h"
#include "support/scratch.h"

enum {
    BLOCK = 256,
    MOST_CHANNELS = 8,
    BLOCKS = 1200,
    MESSAGES_A_BLOCK = 24,
    MOST_BLOCKS_AHEAD = 4
};

TEST(the_trap_catches_each_kind_of_forbidden_call)
{
    struct ring ring;
    trap_arm();
    bool made = ring_init(&ring, 4, 4);
    assert_contains(trap_disarm(), "alloc");
    assert_true(made);

    trap_arm();
    ring_free(&ring);
    assert_string_equal(trap_disarm(), "free");

    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    trap_arm();
    pthread_mutex_lock(&mutex);
    assert_string_equal(trap_disarm(), "pthread_mutex_lock");
    pthread_mutex_unlock(&mutex);

    trap_arm();
    log_info("a line for the trap to catch");
    assert_non_null(trap_disarm());

    trap_arm();
    assert_null(trap_disarm());
}

TEST(the_kernel_s_count_sees_a_library_s_writes)
{
    scratch_text("first", "so that the count is not 0 if there is one");
    long before = trap_transfers();
    assert_int_equal(trap_transfers(), before);
    scratch_audio("written.wav", (float[]){0}, 1, 1, 48000, 0);
    assert_true(before == 0 || trap_transfers() > before);
}

/* The two atomic counts only keep the threads in step. They are relaxed so that they hide no
 * race. */
struct audio_thread {
    struct engine *engine;
    struct recorder *recorder;
    atomic_int allowed, rendered;
    const char *forbidden_call;
    long transfers;
};

static void wait_for(atomic_int *count, int least)
{
    while (atomic_load_explicit(count, memory_order_relaxed) < least)
        pause_seconds(0.0001);
}

static void *render_blocks(void *context)
{
    struct audio_thread *audio_thread = context;
    float block[BLOCK * MOST_CHANNELS];
    long before = trap_transfers();
    for (int count = 1; count <= BLOCKS; count++) {
        wait_for(&audio_thread->allowed, count);
        trap_arm();
        engine_render(audio_thread->engine, block);
        recorder_push(audio_thread->recorder, block);
        const char *forbidden_call = trap_disarm();
        audio_thread->forbidden_call =
            audio_thread->forbidden_call ? audio_thread->forbidden_call : forbidden_call;
        atomic_store_explicit(&audio_thread->rendered, count, memory_order_relaxed);
    }
    audio_thread->transfers = trap_transfers() - before;
    return NULL;
}

static void send_example(struct harness *harness, struct example example, struct random *random,
                         double now)
{
    const char *line = textf("%s %s", example_address(example.row, random), example.arguments);
    int client = (int)random_below(random, 3);
    if (random_below(random, 4) == 0)
        harness_send_at(harness, client, harness_tag(harness, now + random_between(random, 0, 0.2)),
                        line);
    else
        harness_send(harness, client, line);
}

/* Returns a message that changes settings of effects or generators. It uses patterns, because names
 * that are drawn separately seldom form an effect's address. */
static const char *any_setting_change(struct random *random)
{
    static const char *const targets[] = {"/bus/*/effect/*/[a-c]*", "/bus/*/effect/*/[d-r]*",
                                          "/bus/*/effect/*/[s-z]*", "/generator/*/[a-ce-z]*"};
    const char *target = targets[random_below(random, COUNT_OF(targets))];
    return textf("/norm%s %g", target, random_between(random, -0.2, 1.2));
}

static void render_under_load(const struct example *examples, size_t count, uint32_t channels)
{
    struct random random = {channels};
    struct harness *harness = harness_open(example_project, .block = BLOCK, .channels = channels);
    int file = creat(scratch_path("recording.wav"), 0666);
    struct audio_thread audio_thread = {
        .engine = harness->core.engine,
        .recorder = recorder_start(file, "recording.wav", 48000, channels, BLOCK, 0)};
    close(file);
    pthread_t thread;
    assert_non_null(audio_thread.recorder);
    harness_send(harness, 8, "/subscribe /trace");
    assert_int_equal(pthread_create(&thread, NULL, render_blocks, &audio_thread), 0);
    for (int block = 1; block <= BLOCKS; block++) {
        if (block % 10 == 1)
            harness_send_at(harness, 0, OSC_NOW, textf("%s\n%s", example_scene, example_revival));
        if (block % 10 == 5)
            harness_send(harness, 3, example_definition(&random));
        harness_send(harness, 0, any_setting_change(&random));
        for (int i = 0; i < MESSAGES_A_BLOCK; i++)
            send_example(harness, examples[random_below(&random, count)], &random,
                         block * BLOCK / 48000.0);
        control_poll(harness->core.control);
        atomic_store_explicit(&audio_thread.allowed, block, memory_order_relaxed);
        wait_for(&audio_thread.rendered, block - MOST_BLOCKS_AHEAD);
    }
    pthread_join(thread, NULL);
    recorder_finish(audio_thread.recorder);

    if (audio_thread.forbidden_call)
        fail_msg("the audio thread called %s", audio_thread.forbidden_call);
    assert_int_equal(audio_thread.transfers, 0);

    assert_true(count_of(harness->result, "/on/ended") > 50);
    const struct run_result *recording = result_from_file(scratch_path("recording.wav"));
    assert_near(decibels(peak(recording, 0, duration(recording)) * CLIP_PEAK), -21, 1.001);

    harness->frame = (int64_t)BLOCKS * BLOCK;
    harness_run_to(harness, BLOCKS * BLOCK / 48000.0 + 0.3);
    harness_send(harness, 9, "/stop");
    harness_run_to(harness, BLOCKS * BLOCK / 48000.0 + 3);
    assert_string_equal(harness_ask(harness, 9, "/stat/{plays,free}"),
                        "/stat/free 60 | /stat/plays 0");
}

TEST(rendering_makes_no_forbidden_call_under_commands_of_every_kind)
{
    size_t count = 0;
    const struct example *examples = examples_accepted(&count);
    render_under_load(examples, count, 2);
    render_under_load(examples, count, MOST_CHANNELS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_trap_catches_each_kind_of_forbidden_call),
        cmocka_unit_test(the_kernel_s_count_sees_a_library_s_writes),
        cmocka_unit_test(rendering_makes_no_forbidden_call_under_commands_of_every_kind),
    };
    trap_install();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
