/* Tests plug-ins, built as their authors build them: against the installed header, through
 * pkg-config. */
#include <stdlib.h>

#include "foleyd/programs.h"
#include "support/run_script.h"
#include "support/scratch.h"

#define EXAMPLE "example/example.so"

static void succeed(const char *const *words)
{
    if (run(words) != 0)
        fail_msg("%s failed: %s", words[0], complained());
}

static int install_and_build_the_example(void **state)
{
    (void)state;
    const char *root = textf("%s", scratch_path("root"));
    unsetenv("MAKEFLAGS");
    succeed(WORDS("make", "-C", built(""), "install-pkgincludeHEADERS", "install-pkgconfigDATA",
                  textf("DESTDIR=%s", root), "pkgconfigdir=/pkgconfig"));
    setenv("PKG_CONFIG_PATH", textf("%s/pkgconfig", root), 1);
    setenv("PKG_CONFIG_SYSROOT_DIR", root, 1);
    setenv("PKG_CONFIG_ALLOW_SYSTEM_CFLAGS", "1", 1);

    const char *source = textf("%s/conf/examples/plugin", getenv("FOLEYD_SOURCE"));
    succeed(WORDS("cp", textf("%s/Makefile", source), textf("%s/example.c", source),
                  textf("%s/foley.yaml", source), scratch_path("example/")));
    succeed(WORDS("make", "-C", scratch_path("example"), "CFLAGS=-std=c99 -Wall -Wextra -Werror"));
    clips_make("dc.wav");
    succeed(WORDS("cp", scratch_path("dc.wav"), scratch_path("example/wind.wav")));
    return 0;
}

/* Returns the plug-in's path. */
static const char *compile(const char *code)
{
    scratch_text("own/example.c",
                 textf("#include <foleyd/plugin.h>\n#include <math.h>\n%s\n", code));
    succeed(WORDS("make", "-B", "-C", scratch_path("own"), "-f", "../example/Makefile"));
    return scratch_path("own/example.so");
}

static const struct run_result *render(const char *project, const char *plugin, const char *script)
{
    succeed(WORDS(built("foleyd"), "render", project, scratch_text("script.txt", script), "-o",
                  scratch_path("out.wav"), "--seconds=2", "--plugin", plugin));
    return result_from_file(scratch_path("out.wav"));
}

static const struct run_result *render_example(const char *script)
{
    return render(scratch_path("example/foley.yaml"), scratch_path(EXAMPLE), script);
}

TEST(the_examples_generator_wanders_smoothly_within_its_depth)
{
    const struct run_result *result = render_example("0 /generator/gusts/rate 10\n0 /post/wind\n"
                                                     "1 /generator/gusts/debug\n");
    double low = 1, high = 0;
    for (int i = 10; i < 200; i++) {
        low = fmin(low, gain_at(result, i / 100.0));
        high = fmax(high, gain_at(result, i / 100.0));
    }
    assert_near(low, 0.5, 0.1);
    assert_near(high, 0.9, 0.1);
    assert_below(steepest_step(result, 0.1, 1.9), 0.0003);
    assert_contains(printed(), "\"steps\" ");
}

TEST(of_two_ducks_in_the_example_the_deeper_wins)
{
    const struct run_result *result =
        render_example("0 /generator/gusts/depth 0\n0 /post/wind\n"
                       "0.5 /mix/map/activate\n1 /mix/talk/activate\n");
    assert_near(level_at(result, 0.4), 0, 0.01);
    assert_near(level_at(result, 0.9), -6, 0.01);
    assert_near(level_at(result, 1.4), -9, 0.01);
}

TEST(the_daemon_loads_plug_ins_too)
{
    daemon_start(WORDS(scratch_path("example/foley.yaml"), "--device=null", "--plugin",
                       scratch_path(EXAMPLE)));
    assert_near(daemon_query("/generator/gusts/rate"), 2, 0);
}

TEST(check_needs_the_plug_in_and_takes_a_bare_name_for_a_file_in_this_folder)
{
    assert_int_equal(run_foleyd(WORDS("check", scratch_path("example/foley.yaml"))), 1);
    assert_contains(complained(), "wander");
    succeed(WORDS("sh", "-c", "cd \"$1\" && \"$2\" check . --plugin example.so", "sh",
                  scratch_path("example"), built("foleyd")));
}

TEST(what_is_not_a_number_goes_no_further)
{
    const char *plugin = compile(
        "static float wild(float x) { return NAN; }\n"
        "static float mix(float a, float b) { return NAN; }\n"
        "static void debug(const void *state, float *values) { values[0] = NAN; }\n"
        "static float tick(void *state, const struct foleyd_tick *tick) {\n"
        "    double age = *(double *)state += tick->seconds;\n"
        "    return age < 0.5 ? NAN : age < 1 ? INFINITY : age < 1.5 ? -INFINITY : 0.5f;\n"
        "}\n"
        "const struct foleyd_plugin foleyd_plugin = {1, &(struct foleyd_generator){\"wild\",\n"
        "    0, 0, 0, 8, tick, (const char *[]){\"x\", 0}, debug}, 1,\n"
        "    &(struct foleyd_kind){\"wild\", 0, 0, 10, 1, wild, wild, mix}, 1};");
    const char *project =
        scratch_text("foley.yaml", "modulation:\n"
                                   "  generators: {g: {type: wild}}\n"
                                   "  controls: {c: {kind: wild, generators: [g]}}\n"
                                   "  patches: {p: {kind: wild, inputs: [c, c]}}\n"
                                   "  mixes: {m: {stages: {c: 3}, active: true}}\n"
                                   "events:\n"
                                   "  hum: {clip: dc.wav, loop: true,\n"
                                   "        modulate: {volume: [g, c, p], pitch: [g]}}\n");
    const struct run_result *result =
        render(project, plugin,
               "0 /post/hum\n0 /control/c 5\n0.2 /modulator/g\n0.2 /modulator/c\n"
               "0.2 /norm/control/c\n0.2 /modulator/p\n0.2 /generator/g/debug\n");
    for (size_t i = 0; i < result->frames * result->channels; i++)
        assert_true(isfinite(result->samples[i]));
    assert_near(gain_at(result, 0.3), 1, 0.001);
    assert_near(gain_at(result, 0.8), 1, 0.001);
    assert_near(gain_at(result, 1.3), 0, 0.001);
    assert_near(gain_at(result, 1.8), 0.5, 0.001);
    assert_contains(printed(), "\"x\" 0");
    assert_null(strstr(printed(), "nan"));
}

static void assert_refused(const char *plugin, const char *cause)
{
    assert_int_equal(run_foleyd(WORDS("check", scratch_path("example"), "--plugin",
                                      scratch_path(EXAMPLE), "--plugin", plugin)),
                     1);
    assert_contains(complained(), plugin);
    assert_contains(complained(), cause);
}

#define PLUGIN "const struct foleyd_plugin foleyd_plugin = "

TEST(a_file_that_is_no_plug_in_for_this_foleyd_is_refused)
{
    assert_refused(scratch_path("none.so"), "No such file");
    assert_refused(scratch_path("dc.wav"), "cannot load the plug-in");
    assert_refused(scratch_path(EXAMPLE), "a generator named \"wander\" already");
    static const char *const cases[][2] = {
        {"int other;", "does not export `foleyd_plugin`"},
        {"void absent(void); void f(void) { absent(); }", "absent"},
        {PLUGIN "{FOLEYD_PLUGIN_VERSION + 1};", "version 2 of the plug-in interface, but this"},
        {PLUGIN "{0};", "states no version"},
        {PLUGIN "{1};", "adds nothing"},
        {PLUGIN "{1, .kind_count = 1};", "that it does not have"},
        {PLUGIN "{1, &(struct foleyd_generator){\"g\"}, 1};", "no tick"},
        {PLUGIN "{1, &(struct foleyd_generator){\"g\"}, -1};", "at most 256"},
        {PLUGIN "{1, 0, 0, &(struct foleyd_kind){\"Pitch\", 0, 0, 1, 1, sinf, sinf, fminf}, 1};",
         "a kind named \"pitch\" already"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(compile(cases[i][0]), cases[i][1]);
}

TEST(a_plug_in_is_never_written_over)
{
    const char *plugin = textf("%s", scratch_path(EXAMPLE));
    assert_int_equal(run_foleyd(WORDS("layout", scratch_path("example/foley.yaml"), "--plugin",
                                      plugin, "-o", plugin)),
                     1);
    assert_contains(complained(), "it is a plug-in");
}

#define PROGRAM_TEST(name) cmocka_unit_test_teardown(name, programs_end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(the_examples_generator_wanders_smoothly_within_its_depth),
        PROGRAM_TEST(of_two_ducks_in_the_example_the_deeper_wins),
        PROGRAM_TEST(the_daemon_loads_plug_ins_too),
        PROGRAM_TEST(check_needs_the_plug_in_and_takes_a_bare_name_for_a_file_in_this_folder),
        PROGRAM_TEST(what_is_not_a_number_goes_no_further),
        PROGRAM_TEST(a_file_that_is_no_plug_in_for_this_foleyd_is_refused),
        PROGRAM_TEST(a_plug_in_is_never_written_over),
    };
    return cmocka_run_group_tests(tests, install_and_build_the_example, NULL);
}
