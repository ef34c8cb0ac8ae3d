/* What a model keeps of the one before it. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assets/stamp.h"
#include "base/macros.h"
#include "load/fixture.h"

static void reload(const char *yaml)
{
    if (yaml)
        scratch_text("foley.yaml", yaml);
    load_again(LOAD_FROM_DISK, NULL);
    assert_string_equal(said, "");
}

static const struct clip *clip_of(const char *event)
{
    return root_of(event)->clip.clip;
}

static void write_level(const char *name, float level, size_t frames)
{
    static float samples[4 * FIXTURE_RATE];
    for (size_t i = 0; i < frames; i++)
        samples[i] = level;
    scratch_audio(name, samples, frames, 1, FIXTURE_RATE, 0);
}

TEST(only_changed_files_are_opened_again)
{
    write_level("b.wav", 0.25f, 100);
    load_cleanly("events: {a: a.wav, b: b.wav}");
    const struct model *first = model_retain(model);
    const struct clip *a = clip_of("a"), *b = clip_of("b");
    reload("events: {b: b.wav, c: {clip: a.wav, start: 0.01}}");
    assert_true(opened_count == 0 && clip_of("c") == a && clip_of("b") == b);

    struct stat status;
    assert_int_equal(stat(scratch_path("b.wav"), &status), 0);
    write_level("b.wav", 0.5f, 100);
    utimensat(AT_FDCWD, scratch_path("b.wav"), (struct timespec[]){status.st_atim, status.st_mtim},
              0);
    reload(NULL);
    assert_true(opened_count == 1 && clip_of("c") == a);
    assert_true(clip_of("b") != b);
    model_release(first);
}

TEST(a_rewrite_within_one_tick_of_the_clock_is_seen)
{
    scratch_text("a", "one");
    struct stamp stamp = stamp_take(scratch_path("a"));
    scratch_text("a", "two");
    /* A slow clock would leave the status unchanged. */
    stamp.status = stamp_take(scratch_path("a")).status;
    assert_false(stamp_holds(&stamp, scratch_path("a")));
    stamp = stamp_take(scratch_path("a"));
    assert_true(stamp_holds(&stamp, scratch_path("a")));
}

TEST(a_clip_is_shared_only_in_the_same_form)
{
    write_level("b.wav", 0.25f, (size_t)4 * FIXTURE_RATE);
    load_cleanly("events: {b: {clip: b.wav, stream: true, start: 1}}");
    const struct model *first = model_retain(model);
    const struct clip *clip = clip_of("b");
    reload("events: {b: {clip: b.wav, stream: true, start: 3}}");
    assert_ptr_equal(clip_of("b"), clip);

    reload("events: {b: b.wav}");
    assert_false(clip_of("b")->is_streamed);
    reload("events: {b: {clip: b.wav, stream: true}}");
    assert_true(clip_of("b")->is_streamed);
    model_release(first);
}

TEST(the_number_of_voices_waits_for_a_restart)
{
    load_cleanly("settings: {voices: {real: 8, virtual: 9}}");
    scratch_text("foley.yaml", "settings: {voices: {real: 16, steal: oldest}}");
    assert_true(load_again(LOAD_FROM_DISK, NULL));
    assert_string_equal(said, "foley.yaml:1:12: warning: a change to the number of voices needs a "
                              "restart; there are still 8 real and 9 virtual\n");
    assert_true(model->settings.real_voices == 8 && model->settings.virtual_voices == 9);
    assert_int_equal(model->settings.steal, STEAL_OLDEST);
}

#define CHOICES                                                                     \
    "  steps: {sequence: [{random: [a.wav, a.wav]}, {random: [a.wav, a.wav]}]}\n"   \
    "  motor: {parameter: p, loop: true, blend: [{sound: idle, region: [0, 1]}]}\n" \
    "sounds: {idle: {random: [a.wav, a.wav]}}\nparameters: {p: }\n"                 \
    "modulation:\n  controls: {c: }\n  patches:\n"
#define HELD "    held: {inputs: [{control: c, hold: true}, {control: c, hold: true}]}\n"

struct numbers {
    uint32_t choices[4], holds[2];
};

static struct numbers numbers(void)
{
    const struct node_def *steps = root_of("steps"), *idle = root_of("motor")->children[0];
    const struct modulator_def *patch = definition_of(NAMES_MODULATOR, "held");
    return (struct numbers){
        {steps->id, steps->children[0]->id, steps->children[1]->id, idle->children[0]->id},
        {patch->patch.inputs[0].hold, patch->patch.inputs[1].hold},
    };
}

TEST(choices_and_held_inputs_keep_their_numbers)
{
    load_cleanly("events:\n" CHOICES HELD);
    const struct numbers first = numbers();
    reload("events:\n  early: {random: [a.wav, a.wav]}\n" CHOICES
           "    early: {inputs: [{control: c, hold: true}]}\n" HELD);
    struct numbers now = numbers();
    assert_memory_equal(&now, &first, sizeof now);
    for (size_t i = 0; i < COUNT_OF(now.choices); i++) {
        assert_true(now.choices[i] < root_of("early")->id && root_of("early")->id < 1u << 31);
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(now.choices[i], now.choices[j]);
    }
    assert_int_not_equal(now.holds[0], now.holds[1]);

    reload("events:\n" CHOICES HELD);
    now = numbers();
    assert_memory_equal(&now, &first, sizeof now);
    assert_int_equal(model->held_input_count, 3);
}

TEST(a_thousand_loads_add_no_names)
{
    load_cleanly("events:\n  long: {clip: a.wav, stream: true}\n" CHOICES HELD);
    const char *definition = "events: {extra: {random: ['*.wav', a.wav]}}";
    assert_true(load_again(LOAD_DEFINITION, definition));
    const struct model *first = model_retain(model);
    for (int i = 0; i < 1000; i++) {
        assert_true(load_again((enum load_mode)(i % 3), definition));
        assert_int_equal(opened_count, 0);
    }
    for (int space = 0; space < NAME_SPACE_COUNT; space++)
        assert_int_equal(model->names[space].count, first->names[space].count);
    model_release(first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(only_changed_files_are_opened_again),
        LOAD_TEST(a_rewrite_within_one_tick_of_the_clock_is_seen),
        LOAD_TEST(a_clip_is_shared_only_in_the_same_form),
        LOAD_TEST(the_number_of_voices_waits_for_a_restart),
        LOAD_TEST(choices_and_held_inputs_keep_their_numbers),
        LOAD_TEST(a_thousand_loads_add_no_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
