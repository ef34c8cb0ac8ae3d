/* Runs out of memory at each of a load's allocations in turn. This program has its own build of
 * the arena, clips and models, which call the function below for memory. */
#undef calloc

#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "load/fixture.h"

static atomic_long allowance = -1; /* How many allocations succeed before one fails. */

void *scarce_calloc(size_t count, size_t size)
{
    return atomic_fetch_sub(&allowance, 1) == 0 ? NULL : calloc(count, size);
}

static int lowest_free_descriptor(void)
{
    int descriptor = open(scratch_path(""), O_RDONLY);
    close(descriptor);
    return descriptor;
}

static void assert_each_failure_is_one_mistake(const char *name)
{
    int descriptor = lowest_free_descriptor();
    long successes = 0;
    for (allowance = 0; !load_path(name); allowance = ++successes) {
        add("%s: out of memory\n", name);
        assert_string_equal(said, built());
        assert_int_equal(lowest_free_descriptor(), descriptor);
    }
    assert_true(allowance >= 0 && successes > 10);
    allowance = -1;
}

TEST(a_project_file_runs_out_cleanly)
{
    write_sound("f/a.wav");
    write_sound("f/b.flac");
    scratch_text("f/bank.yaml",
                 "events: {e0: a.wav}\n"
                 "acoustics: {zones: {hut: {box: [[0, 0, 0], [1, 1, 1]]}},\n"
                 "  portals: {door: {between: [hut, outside], position: [0, 0.5, 0.5]}}}");
    add("banks: {b: {include: bank.yaml, loaded: true}}\nparameters: {p: }\nevents:\n  e0: "
        "a.wav\n");
    for (int i = 1; i < 400; i++)
        add("  e%d: {layers: ['*.flac', {event: e0, when: {p: 1}}]}\n", i);
    scratch_text("f/foley.yaml", built());
    assert_each_failure_is_one_mistake("f");
    assert_int_equal(model_count(model, NAMES_EVENT), 400);
}

TEST(a_folder_runs_out_cleanly)
{
    for (int i = 0; i < 8; i++) {
        add("f/step%d.wav", i);
        write_sound(built());
    }
    /* These names fill an arena's block while the folder is open. */
    for (int i = 0; i < 300; i++) {
        add("f/%0200d.txt", i);
        scratch_text(built(), "");
    }
    assert_each_failure_is_one_mistake("f");
    assert_int_equal(root_of("step")->child_count, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(a_project_file_runs_out_cleanly),
        LOAD_TEST(a_folder_runs_out_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
