/* The checks on a plug-in's tables. tests/foleyd/test_plugins.c loads real ones. */
#include "base/macros.h"
#include "load/plugins/plugin_check.h"
#include "load/plugins/plugins.h"
#include "support/logged.h"
#include "support/test.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static float tick(void *state, const struct foleyd_tick *given)
{
    (void)state;
    return given->peak;
}

static void debug(const void *state, float *values)
{
    (void)state;
    values[0] = 0;
}

static void assert_fault(bool sound, const char *cause)
{
    const char *log = logged_end();
    assert_contains(log, "x.so: ");
    assert_contains(log, cause);
    assert_false(sound);
}

TEST(the_built_in_generators_are_there_without_plug_ins_and_pass_the_checks)
{
    static const char *const names[] = {"lfo", "follower", "envelope"};
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(plugins_generator(NULL, i)->name, names[i]);
        assert_true(plugin_check_generator("x.so", plugins_generator(NULL, i)));
    }
    assert_null(plugins_generator(NULL, COUNT_OF(names)));
    assert_null(plugins_kind(NULL, 0));
}

TEST(an_invalid_generator_is_refused)
{
    const struct {
        const char *cause;
        struct foleyd_generator generator;
    } cases[] = {
        {"is NULL", {.tick = tick}},
        {"is empty", {"", .tick = tick}},
        {"holds a /", {"a/b", .tick = tick}},
        {"\"a?[2J\", holds a control character", {"a\033[2J", .tick = tick}},
        {"\"g?\", is not UTF-8", {"g\377", .tick = tick}},
        {"the generator \"g\" has a debug name, \"?\", that is not UTF-8",
         {"g", .tick = tick, .debug = debug, .debug_names = WORDS("a", "\377")}},
        {"no tick function", {.name = "g"}},
        {"1 MiB", {"g", .tick = tick, .state_size = SIZE_MAX}},
        {"more than 16 settings", {"g", .tick = tick, .setting_count = 17}},
        {"has none", {"g", .tick = tick, .setting_count = 1}},
        {"or neither", {"g", .tick = tick, .debug = debug}},
        {"or neither", {"g", .tick = tick, .debug_names = WORDS("a")}},
        {"debug names", {"g", .tick = tick, .debug = debug, .debug_names = WORDS("a", "a")}},
        {"debug names", {"g", .tick = tick, .debug = debug, .debug_names = WORDS("value")}},
        {"debug names",
         {"g", .tick = tick, .debug = debug,
          .debug_names = WORDS("a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n",
                               "o", "p", "q")}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        logged_begin();
        assert_fault(plugin_check_generator("x.so", &cases[i].generator), cases[i].cause);
    }
}

TEST(an_invalid_setting_is_refused)
{
    const struct {
        const char *cause;
        struct foleyd_setting setting;
    } cases[] = {
        {"is NULL", {.max = 1}},
        {"OSC addresses", {"a*", .max = 1}},
        {"\"Bypass\" has a name that is reserved", {"Bypass", .max = 1}},
        {"reserved", {"start", .max = 1}},
        {"twice", {"FIRST", .max = 1}},
        {"unknown unit", {"s", .unit = 99, .max = 1}},
        {"min below its max", {.name = "s"}},
        {"min below its max", {"s", .max = INFINITY}},
        {"min below its max", {"s", .min = NAN, .max = 1}},
        {"outside its range", {"s", .min = 1, .max = 2}},
        {"outside its range", {"s", .max = 1, .initial = NAN}},
        {"from 0 to 1", {"s", FOLEYD_UNIT_FLAG, .max = 2}},
        {"whole", {"s", FOLEYD_UNIT_FLAG, .max = 1, .initial = 0.5f}},
        {"needs words", {"s", FOLEYD_UNIT_WORD, .max = 1}},
        {"needs words", {"s", FOLEYD_UNIT_WORD, .max = 1, .words = WORDS("up", "Up")}},
        {"the setting \"s\" has a word, \"?\", that is not UTF-8",
         {"s", FOLEYD_UNIT_WORD, .max = 1, .words = WORDS("up", "\377")}},
        {"last word", {"s", FOLEYD_UNIT_WORD, .max = 2, .words = WORDS("up", "down")}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct foleyd_setting settings[] = {{"first", .max = 1}, cases[i].setting};
        struct foleyd_generator generator = {"g", settings, 2, .tick = tick};
        logged_begin();
        assert_fault(plugin_check_generator("x.so", &generator), cases[i].cause);
    }
}

TEST(an_invalid_kind_is_refused)
{
    static const struct {
        const char *cause;
        struct foleyd_kind kind;
    } cases[] = {
        {"is NULL", {NULL, NULL, 0, 1, 1, fabsf, fabsf, fminf}},
        {"the kind \"k\" has a unit, \"?C\", that is not UTF-8",
         {"k", "\260C", 0, 1, 1, fabsf, fabsf, fminf}},
        {"holds a control character", {"k", "m\n", 0, 1, 1, fabsf, fabsf, fminf}},
        {"needs all of", {"k", NULL, 0, 1, 1, NULL, fabsf, fminf}},
        {"needs all of", {"k", NULL, 0, 1, 1, fabsf, NULL, fminf}},
        {"needs all of", {"k", NULL, 0, 1, 1, fabsf, fabsf, NULL}},
        {"min below its max", {"k", NULL, 1, 1, 1, fabsf, fabsf, fminf}},
        {"neutral", {"k", NULL, 0, 1, 2, fabsf, fabsf, fminf}},
        {"neutral", {"k", NULL, 0, 1, NAN, fabsf, fabsf, fminf}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        logged_begin();
        assert_fault(plugin_check_kind("x.so", &cases[i].kind), cases[i].cause);
    }
}

TEST(a_unit_may_be_empty_or_any_word)
{
    static const char *const units[] = {NULL, "", "\302\260C", "m/s", "%"};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        assert_true(plugin_check_kind(
            "x.so", &(struct foleyd_kind){"k", units[i], 0, 1, 1, fabsf, fabsf, fminf}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_generators_are_there_without_plug_ins_and_pass_the_checks),
        cmocka_unit_test(an_invalid_generator_is_refused),
        cmocka_unit_test(an_invalid_setting_is_refused),
        cmocka_unit_test(an_invalid_kind_is_refused),
        cmocka_unit_test(a_unit_may_be_empty_or_any_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
