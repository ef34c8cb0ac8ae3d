/* Tests the configuration file and the shells' completion against the option table. */
#include <stdlib.h>

#include "foleyd/options/configuration.h"
#include "foleyd/options/option_table.h"
#include "foleyd/programs.h"
#include "support/logged.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/text_buffer.h"

static struct options options;
static struct arena texts;
static const char *logged;

static bool configure_by(const char *const *words)
{
    int count = 0;
    while (words[count])
        count++;
    assert_true(options_parse(&options, count, (char **)words));
    arena_free(&texts);
    logged_begin();
    bool good = configuration_read(&options, &texts);
    logged = logged_end();
    return good;
}

static bool configure(const char *text)
{
    return configure_by(WORDS("foleyd", "--config", scratch_text("etc/mine.yaml", text)));
}

static const char *source_path(const char *name)
{
    const char *folder = getenv("FOLEYD_SOURCE");
    return textf("%s/%s", folder ? folder : "..", name);
}

TEST(it_is_read_however_it_was_saved_and_paths_run_from_it)
{
    setenv("HOME", "/home/someone", 1);
    assert_true(
        configure("\xEF\xBB\xBFPort: 9000\r\nproject: game\\sounds\r\nrecord: ~/take.wav\r\n"
                  "device: null\r\ncapture: null\r\ntrust:\r\nallow: 192.0.2.0/24\r\n"
                  "plugin:\r\n  - a.so\r\n  - /b.so\r\n"));
    assert_int_equal(options.port, 9000);
    assert_string_equal(options.project, scratch_path("etc/game/sounds"));
    assert_string_equal(options.record, "/home/someone/take.wav");
    assert_string_equal(options.device, "null");
    assert_null(options.capture);
    assert_int_equal(options.hosts.allowed.count, 1);
    assert_string_equal(options.plugins[0], scratch_path("etc/a.so"));
    assert_string_equal(options.plugins[1], "/b.so");
}

TEST(the_command_line_wins_and_replaces_a_whole_list)
{
    const char *path =
        scratch_text("a.yaml", "{project: a, rate: 8000, block: 64, plugin: [a, b]}");
    assert_true(configure_by(WORDS("foleyd", "b", "--rate=48000", "--plugin=c", "--config", path)));
    assert_string_equal(options.project, "b");
    assert_int_equal(options.rate, 48000);
    assert_int_equal(options.block, 64);
    assert_int_equal(options.plugin_count, 1);
    assert_string_equal(options.plugins[0], "c");
}

TEST(the_usual_file_is_read_if_it_is_there)
{
    setenv("HOME", scratch_path("home"), 1);
    setenv("XDG_CONFIG_HOME", scratch_path("xdg"), 1);
    scratch_text("home/.config/foleyd/foleyd.yaml", "port: 1");
    assert_true(configure_by(WORDS("foleyd")) && options.port == DEFAULT_PORT);
    scratch_text("xdg/foleyd/foleyd.yaml", "port: 2");
    assert_true(configure_by(WORDS("foleyd")) && options.port == 2);
    assert_contains(logged, "xdg/foleyd/foleyd.yaml");
    assert_true(configure_by(WORDS("foleyd", "--config=/dev/null")) &&
                options.port == DEFAULT_PORT);
    unsetenv("XDG_CONFIG_HOME");
    assert_true(configure_by(WORDS("foleyd")) && options.port == 1);
}

TEST(every_mistake_is_reported_with_its_place)
{
    assert_false(configure("blokc: 128\nrate: 48,000\nport: [1, 2]\nallow:\n  - 192.0.2.0/33\n"
                           "seconds: 1\nconfig: other.yaml\nRATE: 8000\n"));
    static const char *const wanted[] = {
        "mine.yaml:1:1: unknown key \"blokc\"; did you mean \"block\"?",
        ":2:7: expected a whole number from 8000 to 192000, not \"48,000\"",
        ":3:7: expected one value, not a list",
        ":5:5: expected up to 32 networks",
        ":6:1: unknown key",
        ":7:1: unknown key",
        ":8:1: \"rate\" is given twice"};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_contains(logged, wanted[i]);
    assert_false(configure("port = 9000"));
    assert_contains(logged, ":1:1: expected options, as in");
    assert_false(configure_by(WORDS("foleyd", "--config", scratch_path("absent.yaml"))));
    assert_contains(logged, "absent.yaml: No such file");
    assert_false(configure_by(WORDS("foleyd", "--config=/dev/zero")));
    assert_contains(logged, "larger than 1 MiB");
}

TEST(the_sample_sets_nothing_and_its_lines_are_right)
{
    const char *sample = source_path("conf/foleyd.yaml");
    assert_true(configure_by(WORDS("foleyd", "--config", sample)) && !options.project);
    assert_int_equal(run(WORDS("sed", "s/^#\\([a-z]\\)/\\1/", sample)), 0);
    assert_true(configure(printed()));
    assert_int_equal(options.hosts.address_count, 2);
    assert_int_equal(options.feedback[0].port, 9000);
    assert_true(options.no_watch);
    assert_true(configure("no-watch: no") && !options.no_watch);
}

static const char *bash_offers(const char *program, const char *before, const char *word)
{
    static const char script[] =
        "source \"$0\"; COMP_WORDS=(\"$1\" $3 \"$2\");"
        "COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
        "\"_${0##*/}\" \"$1\" \"$2\" \"${3:-$1}\"; echo \" ${COMPREPLY[*]} \"";
    assert_int_equal(
        run(WORDS("bash", "-c", script, source_path(textf("conf/completion/%s", program)),
                  built(program), word, before)),
        0);
    return printed();
}

TEST(bash_offers_every_option)
{
    const char *offers = bash_offers("foleyd", "", "-");
    for (uint32_t i = 0; i < option_count; i++)
        assert_contains(offers, textf(" %s ", option_table[i].name));
    assert_contains(bash_offers("foleyd", "", "ren"), " render ");
    assert_string_equal(bash_offers("foleyd", "--isa", "a"), " avx2 avx512 \n");
    assert_string_equal(bash_offers("foleyd", "--missing", "w"), " warn \n");
    assert_string_equal(bash_offers("foleyd", "--port", ""), "  \n");
    assert_contains(bash_offers("foleyd", "--config", scratch_path("print")), "/printed ");
    assert_string_equal(bash_offers("foleyctl", "", "wa"), " watch \n");
}

TEST(zsh_offers_every_option)
{
    static const char script[] =
        "_arguments() { print -rl -- $@ }; words=($1); () { source $1 } $0";
    assert_int_equal(
        run(WORDS("zsh", "-fc", script, source_path("conf/completion/_foleyd"), built("foleyd"))),
        0);
    for (uint32_t i = 0; i < option_count; i++) {
        const struct option *option = &option_table[i];
        bool has_equals = option->value[0] && option->name[1] == '-';
        assert_contains(printed(),
                        textf("*%s%s[%s]", option->name, has_equals ? "=" : "", option->help));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_read_however_it_was_saved_and_paths_run_from_it),
        cmocka_unit_test(the_command_line_wins_and_replaces_a_whole_list),
        cmocka_unit_test(the_usual_file_is_read_if_it_is_there),
        cmocka_unit_test(every_mistake_is_reported_with_its_place),
        cmocka_unit_test(the_sample_sets_nothing_and_its_lines_are_right),
        cmocka_unit_test(bash_offers_every_option),
        cmocka_unit_test(zsh_offers_every_option),
    };
    size_t count = COUNT_OF(tests) - !process_is_installed("zsh");
    return _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
}
