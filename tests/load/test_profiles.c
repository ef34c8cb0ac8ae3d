/* Mix profiles, as files. */
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/macros.h"
#include "base/random.h"
#include "load/fixture.h"
#include "load/profiles/profile.h"
#include "support/logged.h"
#include "support/process.h"

#define TEN "0123456789"
#define LONG TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN "abcdef"

static const char project[] = "modulation:\n"
                              "  kinds: {wind: {type: scaled, min: 0.1, max: 0.7, unit: knots}}\n"
                              "  controls:\n"
                              "    guns: {kind: volume, address: sfx/guns}\n"
                              "    speed: {kind: pitch}\n"
                              "    tone: {kind: lowpass}\n"
                              "    gale: {kind: wind}\n"
                              "    odd: {address: 'a ;b = c: \"\xC3\xA9\" %s'}\n"
                              "    long1: {address: a" LONG "}\n"
                              "    long2: {address: " LONG "b}\n"
                              "    long3: {address: " LONG "c}\n"
                              "  mixes: {m: {attack: 2, release: 3}, '..': {}, '-a b%s': {}}\n";

enum { CONTROLS = 8 };

static struct stage_def stages[CONTROLS];
static struct profile profile = {.stages = stages};

static int set_up(void **state)
{
    fixture_reset(state);
    load_cleanly(project);
    profile.count = 0;
    return 0;
}

static bool save(const char *folder, const char *mix)
{
    return profile_write(&profile, model, folder, definition_of(NAMES_MIX, mix), 0);
}

static bool load(void)
{
    return profile_read(&profile, model, scratch_path("p"), definition_of(NAMES_MIX, "m"), 0);
}

/* Returns the stages as "name value attack release | ...", or else the fault. */
static const char *loaded(const char *text)
{
    scratch_text("p/m.0.ini", text);
    if (!load())
        return profile.fault;
    for (uint32_t i = 0; i < profile.count; i++)
        add("%s%s %g %g %g", i ? " | " : "", model_name(model, NAMES_MODULATOR, stages[i].control),
            stages[i].value, stages[i].attack, stages[i].release);
    return built();
}

TEST(a_saved_profile_has_a_section_for_each_address_and_short_numbers)
{
    stages[0] = (struct stage_def){id_of(NAMES_MODULATOR, "guns"), -12.3f, 0.1f, 1};
    profile.count = 1;
    mode_t mask = umask(022);
    assert_true(save(scratch_path("p"), "m"));
    umask(mask);
    assert_string_equal(process_output(scratch_path("p/m.0.ini")),
                        "format = 1\n\n[sfx/guns]\nvalue = -12.3\nattack = 0.1\nrelease = 1\n");
    assert_int_equal(scratch_count("p/*"), 1);
    struct stat status;
    assert_int_equal(stat(scratch_path("p/m.0.ini"), &status), 0);
    assert_int_equal(status.st_mode & 0777, 0644);
}

TEST(every_address_and_value_comes_back_exactly)
{
    struct random random = {1};
    for (int round = 0; round < 12; round++) {
        struct stage_def saved[CONTROLS];
        for (uint32_t id = 0; id < CONTROLS; id++) {
            const struct modulator_def *def = model_definition(model, NAMES_MODULATOR, id);
            float min = def->kind->min, max = def->kind->max;
            float value = round == 0 ? min : round == 1 ? max : random_between(&random, min, max);
            saved[id] = stages[id] = (struct stage_def){id, value, random_unit(&random), 86400};
        }
        profile.count = CONTROLS;
        assert_true(save(scratch_path("p"), "m"));
        memset(stages, 0, sizeof stages);
        assert_true(load());
        assert_int_equal(profile.count, CONTROLS);
        assert_memory_equal(stages, saved, sizeof saved);
    }
}

TEST(a_profile_loads_as_people_type_it)
{
    static const char *const texts[] = {
        "format = 1\n[sfx/guns]\nvalue = -12\nattack = 0.25\nrelease = 3\n",
        "\xEF\xBB\xBF"
        "format = 1\r\n\r\n[sfx/guns]\r\nvalue = -12\r\nattack = 0.25\r\n",
        "\xEF\xBB\xBF[sfx/guns]\nvalue=-12 dB\nattack=250ms",
        "FORMAT: 1\n  [ sfx/guns ]  \n\tAttack = .25\n\t\tValue : \xE2\x88\x92"
        "12\n",
        "; " LONG LONG "\n# x\n[sfx/guns] ; y\nvalue = -12; z\nattack = 0.25 # " LONG LONG "\n",
        "[sfx/guns]\n\xC2\xA0\nvalue\xC2\xA0=\xC2\xA0-12\nattack = 0.25\n",
        "\xC2\xA0[sfx/guns]\nvalue = -12\nattack = 0.25\n",
        "[sfx/guns]\nvalue = \"-12\"\nattack = '250 ms'\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_string_equal(loaded(texts[i]), "guns -12 0.25 3");
    assert_string_equal(loaded("[sfx/guns]\nvalue = -inf\n[speed]\nvalue = +50 cents\n"
                               "[tone]\nvalue = 22 kHz\n[gale]\nvalue = 0.5 knots\n"),
                        "guns -96 2 3 | speed 0.5 2 3 | tone 20000 2 3 | gale 0.5 2 3");
    assert_string_equal(loaded("format = 1\n"), "");
}

TEST(an_unknown_control_is_a_warning)
{
    logged_begin();
    const char *result = loaded("[speed]\nvalue = 1\n[guns]\nvalue = 99\nattack = 5\n");
    assert_contains(logged_end(), "m.0.ini:3: there is no control \"guns\"");
    assert_string_equal(result, "speed 1 2 3");
}

TEST(a_mistake_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {"", "m.0.ini: has neither"},
        {"format = 1 ; old\r[speed]\rvalue = 1\r", ":1: lines must end in LF or CRLF"},
        {"format = 2\n", ":1: this foleyd reads format 1"},
        {"value = 1\n", ":1: \"value\" needs a control's [address]"},
        {"[speed]\nvalue = 1,5\n", ":2: value must be a pitch in semitones or cents, with a point"},
        {"[speed]\nvalue = 3 dB\n", ":2: value must be a pitch"},
        {"[speed]\nvalue = nan\n", ":2: value must be"},
        {"[speed]\nvalue =\n", ":2: value must be"},
        {"[speed]\nvalue = 25\n", ":2: value must be from -24 to 24"},
        {"[speed]\nvalue = 1\nattack = -1\n", ":3: attack must be from 0"},
        {"[speed]\nvalue = 1\nVALUE = 2\n", ":3: value is given twice"},
        {"[speed]\nvalue = 1\n\n[speed]\n", ":4: [speed] is given twice"},
        {"[speed]\nvalu = 1\n", ":2: there is no key \"valu\""},
        {"\n[speed]\n[tone]\nvalue = 100\n", ":2: this stage has no value"},
        {"[speed]\nattack = 1\n", ":1: this stage has no value"},
        {"[speed\nvalue = 1\n", ":1: a heading is"},
        {"[speed] value = 1\n", ":1: a heading is"},
        {"[speed]\nvalue 1\n", ":2: expected"},
        {"[speed]\nvalue 1\n[tone]\nvalu = 1\n", ":2: expected"},
        {"[caf\xE9]\nvalue = 1\n", ":1: the address \"caf?\" is not UTF-8"},
        {"[speed]\nvalue = 0." LONG LONG "\n", ":2: this line is too long"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(loaded(cases[i][0]), cases[i][1]);
}

static void assert_unreadable(const char *cause)
{
    assert_false(load());
    assert_contains(profile.fault, cause);
    remove(scratch_path("p/m.0.ini"));
}

TEST(what_is_not_a_small_text_file_is_refused)
{
    assert_unreadable("m.0.ini: cannot be read: No such file");
    scratch_bytes("p/m.0.ini", "\xFF\xFE[\0a\0]\0", 8);
    assert_unreadable("save the profile as UTF-8");
    assert_int_equal(mkfifo(scratch_path("p/m.0.ini"), 0600), 0);
    assert_unreadable("a plain file");
    assert_int_equal(truncate(scratch_text("p/m.0.ini", ""), (16 << 20) + 1), 0);
    assert_unreadable("16 MiB");
}

TEST(a_failed_save_leaves_the_old_file_whole_and_no_other)
{
    static const char old[] = "[speed]\nvalue = 1\n";
    loaded(old);
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, limit.rlim_max});
    bool saved = save(scratch_path("p"), "m");
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_false(saved);
    assert_contains(profile.fault, "m.0.ini: cannot be saved: File too large");
    assert_string_equal(process_output(scratch_path("p/m.0.ini")), old);
    assert_int_equal(scratch_count("p/*"), 1);

    assert_false(save(scratch_path("p/m.0.ini"), "m"));
    assert_contains(profile.fault, "Not a directory");
    assert_false(save(LONG LONG LONG LONG LONG, "m"));
    assert_contains(profile.fault, "too long");
}

TEST(saving_makes_the_folders_and_stays_in_them_whatever_the_mix_is_named)
{
    add("%s/b/c", scratch_path("a"));
    const char *folder = built();
    assert_true(save(folder, "..") && save(folder, "-a b%s"));
    assert_int_equal(scratch_count("a/b/c/...0.ini"), 1);
    assert_int_equal(scratch_count("a/b/c/-a b%s.0.ini"), 1);
}

#define PROFILE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, fixture_reset)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROFILE_TEST(a_saved_profile_has_a_section_for_each_address_and_short_numbers),
        PROFILE_TEST(every_address_and_value_comes_back_exactly),
        PROFILE_TEST(a_profile_loads_as_people_type_it),
        PROFILE_TEST(an_unknown_control_is_a_warning),
        PROFILE_TEST(a_mistake_is_named_with_its_line),
        PROFILE_TEST(what_is_not_a_small_text_file_is_refused),
        PROFILE_TEST(a_failed_save_leaves_the_old_file_whole_and_no_other),
        PROFILE_TEST(saving_makes_the_folders_and_stays_in_them_whatever_the_mix_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
