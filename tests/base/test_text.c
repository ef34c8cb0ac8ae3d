/* Tests names, their table, their spelling, and the cleaning of text. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/names.h"
#include "base/random.h"
#include "base/spelling.h"
#include "base/text.h"
#include "os/log.h"
#include "support/scratch.h"
#include "support/test.h"

TEST(names_keep_their_ids_as_the_table_grows)
{
    struct arena arena = {0};
    struct names names = {0};
    assert_int_equal(names_find(&names, "step", 4), NO_ID);
    char name[32];
    for (uint32_t turn = 0; turn < 2 * 5000; turn++) {
        uint32_t id = turn % 5000;
        snprintf(name, sizeof name, "step%u", id);
        assert_int_equal(names_intern(&names, &arena, name), id);
        assert_string_equal(names.texts[id], name);
    }
    assert_int_equal(names.count, 5000);
    assert_int_equal(names_find(&names, "step123/volume", 6), 12);
    assert_int_equal(names_find(&names, "step1", 4), NO_ID);
    assert_int_equal(names_find(&names, "Step1", 5), NO_ID);
    arena_free(&arena);
}

TEST(a_text_equals_only_its_whole_self)
{
    assert_true(text_equals("bus", "bus/sfx", 3));
    assert_false(text_equals("bus", "bus/sfx", 2));
    assert_false(text_equals("bus", "bus/sfx", 4));
    assert_true(text_equals("", "bus", 0));
}

static const char *fault_of(const char *name, bool may_have_folders)
{
    const char *fault = name_fault(name, strlen(name), may_have_folders);
    return fault ? fault : "none";
}

TEST(only_a_whole_prefix_has_text_after_it)
{
    assert_string_equal(text_after("/bus/sfx", "/bus/"), "sfx");
    assert_string_equal(text_after("/bus/", "/bus/"), "");
    assert_null(text_after("/bus", "/bus/"));
    assert_null(text_after("/now/bus/", "/bus/"));
}

TEST(only_ascii_letters_compare_in_any_case)
{
    assert_int_equal(ascii_casecmp("Az-1", "aZ-1"), 0);
    assert_true(ascii_casecmp("a", "AB") < 0 && ascii_casecmp("\xC3\xA9", "\xC3\x89") > 0);
    assert_int_not_equal(ascii_casecmp("@[", "`{"), 0);
    assert_int_equal(ascii_ncasecmp("HZ and more", "hz", 2), 0);
    assert_string_equal(ascii_casestr("USB Audio", "aUD"), "Audio");
    assert_string_equal(ascii_casestr("", ""), "");
    assert_null(ascii_casestr("USB Au", "audio"));
}

TEST(bounded_searches_stop_at_their_bound)
{
    assert_int_equal(text_length((char[]){'a', 'b'}, 2), 2);
    assert_int_equal(text_length("a", 2), 1);
    assert_true(text_occurs_in("a\0Xing", 6, "Xing"));
    assert_false(text_occurs_in("a\0Xing", 5, "Xing"));
}

TEST(a_bad_name_is_told_its_fault)
{
    assert_string_equal(fault_of("door slam-2_é雨🔊", false), "none");
    assert_string_equal(fault_of("player/step", true), "none");
    assert_contains(fault_of("player/step", false), "folders");
    assert_contains(fault_of("", true), "is empty");
    assert_contains(fault_of("/a", true), "empty part");
    assert_contains(fault_of("a/", true), "empty part");
    assert_contains(fault_of("a//b", true), "empty part");
    assert_contains(fault_of("a\tb", true), "control");
    assert_contains(fault_of("a\xC2\x9B", true), "control");
    assert_contains(name_fault("a\0b", 3, true), "control");
    assert_contains(name_fault("é", 1, true), "UTF-8");
    for (const char *mark = "#*,?[]{}"; *mark; mark++)
        assert_contains(fault_of((char[]){'a', *mark, '\0'}, true), "cannot carry");

    char long_name[128];
    memset(long_name, 'a', sizeof long_name);
    assert_null(name_fault(long_name, 127, false));
    assert_contains(name_fault(long_name, 128, false), "longer");
}

static const char *cleaned(const char *text, size_t size, bool keep_controls)
{
    static char copy[64];
    size_t length = text_clean(copy, size, text, keep_controls);
    assert_int_equal(length, strlen(copy));
    return copy;
}

TEST(cleaning_replaces_controls_and_all_that_is_not_utf8)
{
    assert_string_equal(cleaned("a\n\033\x7F\xC2\x9Bz", 64, false), "a????z");
    assert_string_equal(cleaned("a\n\xE9", 64, true), "a\n?");
    const char *const broken[] = {"\x80",         "\xC0\xAF",         "\xE0\x9F\xBF",
                                  "\xED\xA0\x80", "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80",
                                  "\xE9\x9B",     "\xF8\x88\x80\x80"};
    for (size_t i = 0; i < COUNT_OF(broken); i++)
        assert_int_equal(strspn(cleaned(broken[i], 64, true), "?"), strlen(broken[i]));
    const char *edges = "\u00A0\u07FF\u0800\uD7FF\uE000\U00010000\U0010FFFF";
    assert_string_equal(cleaned(edges, 64, false), edges);
}

TEST(cleaning_cuts_between_characters)
{
    const char *const wanted[] = {"", "a", "a", "aé", "aé", "aé", "aé雨"};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_string_equal(cleaned("aé雨", i + 1, false), wanted[i]);
}

TEST(a_log_entry_is_one_clean_line)
{
    int saved = dup(STDERR_FILENO), file = open(scratch_text("log", ""), O_RDWR);
    dup2(file, STDERR_FILENO);
    log_info("%d", 1);
    log_set_program("other");
    log_warning("%s", "a\nb");
    log_error("%s", "\033[2J");
    dup2(saved, STDERR_FILENO);
    char logged[128] = "";
    assert_true(pread(file, logged, sizeof logged - 1, 0) > 0);
    close(file);
    close(saved);
    assert_string_equal(logged, "foleyd: 1\nother: warning: a?b\nother: error: ?[2J\n");
}

static const char *nearest_to(const char *typed)
{
    const char *const words[] = {"volume", "pitch", "pan", "lowpass", "highpass"};
    struct spelling spelling = spelling_start(typed, strlen(typed));
    for (size_t i = 0; i < COUNT_OF(words); i++)
        spelling_offer(&spelling, words[i]);
    return spelling.nearest;
}

TEST(a_slip_of_the_hand_finds_its_word)
{
    assert_string_equal(nearest_to("vloume"), "volume");
    assert_string_equal(nearest_to("PITCH"), "pitch");
    assert_string_equal(nearest_to("hipass"), "highpass");
    assert_string_equal(nearest_to("hig"), "highpass");
}

TEST(a_word_that_is_far_from_all_finds_none)
{
    char endless[1000] = "";
    memset(endless, 's', sizeof endless - 1);
    const char *const words[] = {"", "sends", "x", "level", endless};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        assert_null(nearest_to(words[i]));
}

TEST(a_name_is_found_without_its_folders)
{
    struct spelling spelling = spelling_start("gravel", 6);
    spelling_offer(&spelling, "wet_gravel");
    spelling_offer(&spelling, "footsteps/player/gravel");
    assert_string_equal(spelling.nearest, "footsteps/player/gravel");
}

static size_t edits_by_full_table(const char *a, const char *b)
{
    size_t edits[16][16];
    for (size_t i = 0; i <= strlen(a); i++) {
        for (size_t j = 0; j <= strlen(b); j++) {
            size_t least = i + j;
            if (i > 0 && j > 0)
                least = MIN(MIN(edits[i - 1][j], edits[i][j - 1]) + 1,
                            edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                least = MIN(least, edits[i - 2][j - 2] + 1);
            edits[i][j] = least;
        }
    }
    return edits[strlen(a)][strlen(b)];
}

TEST(the_nearest_word_has_the_fewest_edits_and_then_the_same_first_letter)
{
    struct random random = {1};
    for (int round = 0; round < 20000; round++) {
        char words[6][16] = {""};
        for (size_t i = 0; i < COUNT_OF(words); i++)
            for (uint32_t at = random_below(&random, 14); at-- > 0;)
                words[i][at] = (char)('a' + random_below(&random, 3));
        struct spelling spelling = spelling_start(words[0], strlen(words[0]));
        const char *nearest = NULL;
        size_t least = (strlen(words[0]) + 1) / 3 + 1;
        for (size_t i = 1; i < COUNT_OF(words); i++) {
            spelling_offer(&spelling, words[i]);
            size_t edits = edits_by_full_table(words[0], words[i]);
            if (strlen(words[0]) >= 3 && strstr(words[i], words[0]) == words[i])
                edits = MIN(edits, 1); /* Cutting a word short counts as one edit. */
            bool wins_tie =
                nearest && words[0][0] && words[i][0] == words[0][0] && nearest[0] != words[0][0];
            nearest = edits < least + wins_tie ? words[i] : nearest;
            least = MIN(least, edits);
        }
        assert_ptr_equal(spelling.nearest, nearest);
        assert_int_equal(spelling.distance, least);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_keep_their_ids_as_the_table_grows),
        cmocka_unit_test(a_text_equals_only_its_whole_self),
        cmocka_unit_test(only_a_whole_prefix_has_text_after_it),
        cmocka_unit_test(only_ascii_letters_compare_in_any_case),
        cmocka_unit_test(bounded_searches_stop_at_their_bound),
        cmocka_unit_test(a_bad_name_is_told_its_fault),
        cmocka_unit_test(cleaning_replaces_controls_and_all_that_is_not_utf8),
        cmocka_unit_test(cleaning_cuts_between_characters),
        cmocka_unit_test(a_log_entry_is_one_clean_line),
        cmocka_unit_test(a_slip_of_the_hand_finds_its_word),
        cmocka_unit_test(a_word_that_is_far_from_all_finds_none),
        cmocka_unit_test(a_name_is_found_without_its_folders),
        cmocka_unit_test(the_nearest_word_has_the_fewest_edits_and_then_the_same_first_letter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
