/* The files that hold impulse responses. */
#include <math.h>
#include <stdlib.h>

#include "base/macros.h"
#include "dsp/convolution/impulse.h"
#include "load/fixture.h"

#define BUS(keys) "buses: {b: {effects: {type: convolution, " keys "}}}"

static const struct impulse *impulse_of(const char *bus)
{
    return ((const struct bus_def *)definition_of(NAMES_BUS, bus))->strip.effects[0].impulse;
}

static void write_tap(const char *name, size_t frames, float value)
{
    float *samples = calloc(frames, sizeof *samples);
    samples[0] = value;
    scratch_audio(name, samples, frames, 1, 8000, 0);
    free(samples);
}

TEST(a_file_that_cannot_serve_is_refused_with_the_reason)
{
    write_tap("long.wav", 160001, 1);
    write_tap("silent.wav", 10, 0);
    write_tap("nan.wav", 10, NAN);
    scratch_audio("infinite.wav", (float[]){1, INFINITY}, 2, 1, 8000, 0);
    scratch_text("empty.wav", "");
    static const struct marked_refusal refusals[] = {
        {BUS("impulse: ^long.wav"), "lasts 20.00013 s, and the most is 20 s"},
        {BUS("impulse: ^silent.wav"), "it is silent"},
        {BUS("impulse: ^nan.wav"), "infinite or not numbers"},
        {BUS("impulse: ^infinite.wav"), "infinite or not numbers"},
        {BUS("impulse: ^empty.wav"), "it is empty"},
        {BUS("impulse: ^nowhere.wav"), "there is no file \"nowhere.wav\""},
        {BUS("impulse: ^[a.wav]"), "a file name"},
        {"buses: {b: {effects: ^{type: convolution}}}", "impulse"},
        {"buses: {b: {effects: {type: reverb, ^impulse: a.wav}}}", "a convolution"},
        {"events: {e: {clip: a.wav, effects: {type: ^convolution, impulse: a.wav}}}", "for a bus"},
    };
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
    assert_false(load_text(BUS("impulse: ")));
}

TEST(a_file_is_read_again_only_when_it_has_changed_and_the_disk_is_read)
{
    write_tap("room.wav", 160000, 1);
    load_cleanly(BUS("impulse: room.wav"));
    const struct impulse *first = impulse_retain(impulse_of("b"));
    assert_true(first->rate == 8000 && first->frames == 160000 && first->samples[0] == 1);
    assert_true(load_again(LOAD_FROM_DISK, NULL));
    assert_ptr_equal(impulse_of("b"), first);

    write_tap("room.wav", 10, 0.5f);
    assert_true(load_again(LOAD_DEFINITION,
                           "buses: {c: {effects: {type: convolution, impulse: ./room.wav}}}"));
    assert_true(impulse_of("b") == first && impulse_of("c") == first);
    assert_true(load_again(LOAD_FROM_DISK, NULL));
    assert_ptr_equal(impulse_of("b"), impulse_of("c"));
    assert_near(impulse_of("b")->samples[0], 0.5, 0);
    impulse_release(first);
}

TEST(even_a_missing_file_is_a_dependency)
{
    assert_false(load_text(BUS("impulse: room.wav")));
    bool is_found = false;
    for (uint32_t i = 0; i < dependencies.paths.count; i++)
        is_found |= strstr(dependencies.paths.texts[i], "/room.wav") != NULL;
    assert_true(is_found);
}

TEST(a_definition_cannot_name_a_file_outside_the_project)
{
    write_tap("room.wav", 10, 1);
    scratch_text("inner/foley.yaml", BUS("impulse: ../room.wav"));
    assert_true(load_path("inner"));
    assert_false(load_again(LOAD_DEFINITION, BUS("impulse: ../room.wav")));
    assert_int_equal(fault, FAULT_FORBIDDEN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(a_file_that_cannot_serve_is_refused_with_the_reason),
        LOAD_TEST(a_file_is_read_again_only_when_it_has_changed_and_the_disk_is_read),
        LOAD_TEST(even_a_missing_file_is_a_dependency),
        LOAD_TEST(a_definition_cannot_name_a_file_outside_the_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
