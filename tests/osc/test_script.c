/* Reading scripts into bundles, and the messages for their mistakes. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/macros.h"
#include "osc/packet.h"
#include "osc/script.h"
#include "support/scratch.h"
#include "support/test.h"

static char logged[32768];

static struct script *load(const char *path)
{
    int saved = dup(STDERR_FILENO), log = open(scratch_text("log", ""), O_RDWR);
    dup2(log, STDERR_FILENO);
    struct script *script = script_load(path, 48000);
    dup2(saved, STDERR_FILENO);
    memset(logged, 0, sizeof logged);
    assert_true(pread(log, logged, sizeof logged - 1, 0) >= 0);
    close(log);
    close(saved);
    return script;
}

static void note(void *file, const struct osc_message *message, uint64_t time, const void *bytes,
                 size_t size)
{
    (void)bytes, (void)size;
    assert_int_equal(time, 77);
    script_print(file, message);
}

/* Each bundle in `bundles` begins with its frame in brackets. */
static void expect(const char *text, const char *bundles)
{
    struct script *script = load(scratch_text("scene.txt", text));
    assert_string_equal(logged, "");
    char *lines = NULL;
    size_t length = 0, size = 0;
    FILE *file = open_memstream(&lines, &length);
    while (script_next_frame(script) >= 0) {
        fprintf(file, "[%lld]", (long long)script_next_frame(script));
        const void *bundle = script_take_bundle(script, 77, &size);
        assert_int_equal(osc_read(bundle, size, note, file).verdict, OSC_SOUND);
    }
    fclose(file);
    assert_string_equal(lines, bundles);
    free(lines);
    script_free(script);
}

static void expect_mistake(const char *text, const char *place, const char *cause)
{
    assert_null(load(scratch_text("scene.txt", text)));
    assert_contains(logged, place);
    assert_contains(logged, cause);
    assert_string_equal(strchr(logged, '\n'), "\n");
}

TEST(lines_of_one_frame_are_a_bundle_in_file_order)
{
    expect("0.5 /c\n0.0000135 /b\n0.50001 /d\n0.00001 /a\n0.49999 /e\n1e2 /f\n-0 /z\n",
           "[0]/a\n/z\n[1]/b\n[24000]/c\n/d\n/e\n[4800000]/f\n");
    expect("1000000 /a", "[48000000000]/a\n");
}

TEST(a_script_may_hold_nothing)
{
    expect("", "");
    expect("\n  # only a comment, in Latin-1: caf\xE9 \"\n\t\n", "");
}

TEST(words_are_whole_numbers_other_numbers_or_text)
{
    expect("0 /a 12 -6 +3 007", "[0]/a 12 -6 3 7\n");
    expect("0 /a 1. .5 -2.50 1e3 1E-2 nan inf -inf",
           "[0]/a 1.0 0.5 -2.5 1000.0 0.01 nan inf -inf\n");
    expect("0 /a 0x10 Infinity nano 1e e5 - . 1.2.3 2nd",
           "[0]/a \"0x10\" \"Infinity\" \"nano\" \"1e\" \"e5\" \"-\" \".\" \"1.2.3\" \"2nd\"\n");
}

TEST(large_numbers_neither_wrap_nor_become_infinite)
{
    expect("0 /a 2147483648 -76561198000000001 100000000000000000000 -1e99",
           "[0]/a 2147483648 -76561198000000001 1e+20 -3.4028235e+38\n");
}

TEST(quotes_hold_spaces_hashes_and_escapes)
{
    expect("0 /a \"12\" \"\" \"a # b\"# c \"", "[0]/a \"12\" \"\" \"a # b\"\n");
    expect("0 \"/post/door slam\" x#y", "[0]\"/post/door slam\" \"x\"\n");
    expect("0 /a \"\\\"\\n\\\\\" \"\\t\" \\n", "[0]/a \"\\\"\\n\\\\\" \"\\\\t\" \"\\\\n\"\n");

    char word[] = "a\\n\\\\n\\\"\\\"";
    script_unescape(word, strlen(word) - 1);
    assert_string_equal(word, "a\n\\n\"\\");
}

TEST(a_file_reads_the_same_however_it_was_saved)
{
    const char *const saved[] = {
        "0 /a é\n1 /b 2",
        "0 /a é\r\n\r\n1 /b 2\r\n",
        "0 /a é\r1 /b 2\r",
        "\t0\t/a\té \n  1   /b 2\t\n\n",
        "\uFEFF0 /a é\n\uFEFF1 /b 2\n",
        "0\u00A0/a é\u00A0\n1 /b\u00A02\n",
    };
    for (size_t i = 0; i < COUNT_OF(saved); i++)
        expect(saved[i], "[0]/a \"é\"\n[48000]/b 2\n");
}

TEST(a_mistake_is_located_and_explained)
{
    expect_mistake("0,5 /a", "scene.txt:1:1: ", "decimal point");
    expect_mistake("0 /a\r\n  -1 /a", "scene.txt:2:3: ", "negative: \"-1\"");
    expect_mistake("1767225600 /a", ":1:1: ", "past 1000000 seconds");
    expect_mistake("nan /a", ":1:1: ", "time in seconds");
    expect_mistake("1:30 /a", ":1:1: ", "time in seconds");
    expect_mistake("/post step", ":1:1: ", "time in seconds");
    expect_mistake("\uFEFF0 post", ":1:3: ", "begin with /: \"post\"");
    expect_mistake("0", ":1:2: ", "an address must follow");
    expect_mistake("0 /é \"open\n", ":1:6: ", "not closed");
    expect_mistake("0 /a \"open\\\"", ":1:6: ", "not closed");
    expect_mistake("0 /a \"a\"b", ":1:9: ", "closing quote");
    expect_mistake("0 /post/\"door slam\"", ":1:9: ", "whole word");
    expect_mistake("0 /post “door slam”", ":1:9: ", "curly");
    expect_mistake("0 /a caf\xE9", ":1:9: ", "UTF-8");
    expect_mistake("0 /a \"\033[2J\"", ":1:7: ", "control character");
}

TEST(a_file_that_is_no_text_is_explained)
{
    assert_null(load(scratch_bytes("little", "\xFF\xFE#\0\n\0", 6)));
    assert_contains(logged, "UTF-16");
    assert_null(load(scratch_bytes("big", "\0#\0\n", 4)));
    assert_contains(logged, "UTF-16");
    assert_null(load(scratch_bytes("stray", "0 /a\r\n\r\n1 /\xC3\xA9\0\n", 15)));
    assert_contains(logged, "stray:3:5: a NUL byte");
    assert_null(load(scratch_path("absent")));
    assert_contains(logged, "absent: No such file");
    assert_null(load(scratch_path(".")));
    assert_contains(logged, "Is a directory");
}

TEST(all_mistakes_are_reported_together_up_to_a_screenful)
{
    assert_null(load(scratch_text("scene.txt", "x y \"\n0 /fine\n-1 /a\n")));
    const char *const places[] = {":1:1: ", ":1:3: ", ":1:5: ", ":3:1: "};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_contains(logged, places[i]);

    char text[4 * 500 + 1], *end = text;
    for (int i = 0; i < 500; i++)
        end = stpcpy(end, "0 a\n");
    assert_null(load(scratch_text("scene.txt", text)));
    assert_contains(logged, ":100:3: ");
    assert_null(strstr(logged, ":101:"));
    assert_contains(logged, "500 mistakes");
}

static void count_in_order(void *context, const struct osc_message *message, uint64_t time,
                           const void *bytes, size_t size)
{
    (void)time, (void)bytes, (void)size;
    int64_t *count = context;
    for (uint32_t i = 0; i < message->count; i++)
        assert_int_equal(osc_whole(&message->arguments[i]), (*count)++);
}

TEST(bundles_and_lines_may_be_very_long)
{
    const char *path = scratch_path("large.txt");
    FILE *file = fopen(path, "w");
    for (int i = 0; i < 100000; i++)
        fprintf(file, "1 /emitter/e%d/volume %d\n0 /emitter/e%d/volume %d\n", i, 100000 + i, i, i);
    fputs("2 /long", file);
    for (int i = 200000; i < 205000; i++)
        fprintf(file, " %d", i);
    fclose(file);

    struct script *script = load(path);
    int64_t count = 0;
    for (int second = 0; second < 3; second++) {
        assert_int_equal(script_next_frame(script), second * 48000);
        size_t size = 0;
        const void *bundle = script_take_bundle(script, OSC_NOW, &size);
        assert_int_equal(osc_read(bundle, size, count_in_order, &count).verdict, OSC_SOUND);
        assert_int_equal(count, MIN((second + 1) * 100000, 205000));
    }
    assert_int_equal(script_next_frame(script), -1);
    script_free(script);
}

static bool may_name_loudness(const char *text)
{
    struct script *script = load(scratch_text("scene.txt", text));
    bool may = script_may_name(script, "loudness");
    script_free(script);
    return may;
}

TEST(a_script_may_name_a_word_outright_or_by_a_pattern)
{
    assert_false(may_name_loudness("0 /post/door\n1 /stat/real\n"));
    assert_true(may_name_loudness("0 /post/door\r\n1 /loudness"));
    assert_true(may_name_loudness("0 /post/door\n1 /loud*\n"));
    assert_true(may_name_loudness("0 /post/door\n1 /subscribe \"/l[a-z]udness\"\n"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_of_one_frame_are_a_bundle_in_file_order),
        cmocka_unit_test(a_script_may_hold_nothing),
        cmocka_unit_test(words_are_whole_numbers_other_numbers_or_text),
        cmocka_unit_test(large_numbers_neither_wrap_nor_become_infinite),
        cmocka_unit_test(quotes_hold_spaces_hashes_and_escapes),
        cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_mistake_is_located_and_explained),
        cmocka_unit_test(a_file_that_is_no_text_is_explained),
        cmocka_unit_test(all_mistakes_are_reported_together_up_to_a_screenful),
        cmocka_unit_test(bundles_and_lines_may_be_very_long),
        cmocka_unit_test(a_script_may_name_a_word_outright_or_by_a_pattern),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
