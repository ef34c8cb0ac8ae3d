#include "base/macros.h"
#include "base/random.h"
#include "osc/pattern.h"
#include "support/test.h"

static struct pattern pattern;

static void expect(const char *text, const char *address, bool matches)
{
    assert_null(pattern_compile(&pattern, text));
    if (pattern_matches(&pattern, address) != matches)
        fail_msg("%s should %smatch %s", text, matches ? "" : "not ", address);
}

TEST(wildcards_stay_within_a_part)
{
    expect("/*", "/a", true);
    expect("/*", "/a/b", false);
    expect("/a?b", "/a/b", false);
    expect("/a[!x]b", "/a/b", false);
    expect("/a/*", "/a", false);
    expect("/a", "/ab", false);
    expect("/a/", "/a", false);
}

TEST(sets_have_ranges_negation_and_plain_marks)
{
    expect("/gun[2-9]", "/gun5", true);
    expect("/gun[2-9]", "/gun1", false);
    expect("/gun[!2-9x]", "/gun1", true);
    expect("/gun[!2-9x]", "/gunx", false);
    expect("/[z-a]", "/m", true);
    expect("/[a-]", "/a", true);
    expect("/[a-]", "/-", true);
    expect("/[-a]", "/-", true);
    expect("/[a!]", "/!", true);
    expect("/[*]", "/a", false);
    expect("/a[]", "/a", false);
}

TEST(every_word_of_a_list_is_tried)
{
    expect("/{a,b}*", "/a", true);
    expect("/{ab,a}b", "/ab", true);
    expect("/{a,ab}c", "/abc", true);
    expect("/a{,b}", "/a", true);
    expect("/a{b,}", "/a", true);
    expect("/a{}", "/a", true);
    expect("/{a,b}", "/ab", false);
    expect("/{a*,b}", "/ax", false);
}

TEST(a_gap_is_any_number_of_parts)
{
    expect("//mute", "/mute", true);
    expect("//mute", "/bus/sfx/mute", true);
    expect("//mute", "/bus/unmute", false);
    expect("/bus//*", "/bus", false);
    expect("/bus///a//b", "/bus/a/a/x/b", true);
}

TEST(one_character_may_be_several_bytes)
{
    expect("/caf?", "/café", true);
    expect("/caf??", "/café", false);
    expect("/*??", "/雨", false);
    expect("/caf[éè]", "/café", true);
    expect("/caf[!é]", "/cafè", true);
    expect("/[α-ω]", "/λ", true);
    expect("/[α-ω]", "/я", false);
    expect("/[a-🔊]", "/雨", true);
    expect("/[\xE9]?", "/\xE9\xF0", true);
}

TEST(what_cannot_be_a_pattern_is_explained)
{
    assert_contains(pattern_compile(&pattern, "/a[b"), "a [ is never closed");
    assert_contains(pattern_compile(&pattern, "/a{b,c"), "a { is never closed");
    assert_contains(pattern_compile(&pattern, "/{a/b,c}"), "before the next /");
    assert_contains(pattern_compile(&pattern, "bus/*"), "begin with /");
    assert_contains(pattern_compile(&pattern, ""), "begin with /");
}

TEST(only_wildcards_and_gaps_make_a_pattern)
{
    assert_false(pattern_is("/bus/door slam-2!/volume"));
    const char *patterns[] = {"/a*", "/a?", "/[a]", "/{a}", "/a//b"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        assert_true(pattern_is(patterns[i]));
}

static char *repeat(char *end, const char *text, int times)
{
    while (times-- > 0)
        end = stpcpy(end, text);
    return end;
}

/* A matcher that backtracks would finish none of these. */
TEST(patterns_that_invite_backtracking_finish)
{
    const struct {
        const char *piece, *filling;
        int times;
    } cases[] = {
        {"*a", "aaa", 300}, {"*?", "aaa", 300}, {"{a,aa}", "a", 150}, {"a//", "a/a/", 250}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[1025] = "/", address[1025] = "/";
        repeat(repeat(text + 1, cases[i].piece, cases[i].times), "z", 1);
        char *end = repeat(address + 1, cases[i].filling, cases[i].times);
        repeat(end, "y", 1);
        expect(text, address, false);
        repeat(end, "z", 1);
        expect(text, address, true);
    }
}

TEST(the_longest_pattern_has_the_most_parts)
{
    char text[1026], address[1026];
    char *end = repeat(text, "/?", 512);
    repeat(address, "/a", 512);
    expect(text, address, true);
    repeat(end, "/", 1);
    assert_contains(pattern_compile(&pattern, text), "longer than");
}

static bool reaches_command(const char *text, const char *before, const char *command)
{
    assert_null(pattern_compile(&pattern, text));
    struct pattern_state walk = pattern_start();
    return pattern_step(&pattern, &walk, before, false) &&
           pattern_step(&pattern, &walk, command, true);
}

TEST(neither_a_wildcard_nor_a_gap_stands_for_a_literal_step)
{
    assert_true(reaches_command("/bus/*/stop", "bus/sfx", "stop"));
    assert_true(reaches_command("//stop", "bus/sfx", "stop"));
    assert_false(reaches_command("/bus/sfx/*", "bus/sfx", "stop"));
    assert_false(reaches_command("/bus/sfx/{stop}", "bus/sfx", "stop"));
    assert_false(reaches_command("//step", "emitter/hero", "post"));
}

TEST(a_walk_learns_when_only_one_part_can_follow)
{
    assert_null(pattern_compile(&pattern, "/bus/*/effect//wet"));
    struct pattern_state walk = pattern_start();
    assert_ptr_equal(pattern_only_part(&pattern, &walk), &pattern.parts[0]);
    assert_true(pattern_step(&pattern, &walk, "bus", false));
    assert_null(pattern_only_part(&pattern, &walk));
    assert_true(pattern_step(&pattern, &walk, "sfx", false));
    const struct pattern_part *only = pattern_only_part(&pattern, &walk);
    assert_int_equal(only->length, 6);
    assert_memory_equal(pattern.text + only->start, "effect", 6);

    struct pattern_state astray = walk;
    assert_false(pattern_step(&pattern, &astray, "send", false));
    assert_true(pattern_step(&pattern, &walk, "effect", false));
    assert_null(pattern_only_part(&pattern, &walk));
    assert_false(pattern_accepts(&pattern, &walk));
    assert_true(pattern_step(&pattern, &walk, "hall/wet", false));
    assert_true(pattern_accepts(&pattern, &walk));
}

/* Matches by the rules, as plainly as they can be put, for ASCII. */
static bool by_brute_force(const char *text, const char *address)
{
    bool in_part = *address && *address != '/';
    if (text[0] == '/' && text[1] == '/') {
        for (const char *at = address; *address == '/' && at; at = strchr(at + 1, '/'))
            if (by_brute_force(text + strspn(text, "/") - 1, at))
                return true;
        return false;
    }
    if (*text == '*')
        return by_brute_force(text + 1, address) || (in_part && by_brute_force(text, address + 1));
    if (*text == '[') {
        bool negated = text[1] == '!', found = false;
        for (text += 1 + negated; *text != ']'; text++)
            found |= *text == '-' ? *address > text[-1] && *address < text[1] : *address == *text;
        return in_part && found != negated && by_brute_force(text + 1, address + 1);
    }
    if (*text == '{') {
        for (size_t length = 0; *text != '}'; text += length) {
            length = strcspn(++text, ",}");
            if (strncmp(text, address, length) == 0 &&
                by_brute_force(strchr(text, '}') + 1, address + length))
                return true;
        }
        return false;
    }
    if (*text == '\0')
        return *address == '\0';
    return (*text == '?' ? in_part : *text == *address) && by_brute_force(text + 1, address + 1);
}

static void draw(struct random *random, char *text, const char *const *pieces, uint32_t count)
{
    text = stpcpy(text, random_below(random, 8) ? "/" : "//");
    for (uint32_t left = 1 + random_below(random, 6); left > 0; left--)
        text = stpcpy(text, pieces[random_below(random, count)]);
}

/* Returns the text with three bytes for each `c`, which is still the last letter. */
static const char *widened(char *wide, const char *text)
{
    for (char *end = wide; *text; text++)
        end = stpcpy(end, *text == 'c' ? "雨" : (char[]){*text, '\0'});
    return wide;
}

TEST(random_cases_agree_with_brute_force)
{
    const char *const pieces[] = {"a", "b",    "c",     "/",      "/",      "//",     "*",   "*",
                                  "?", "[ac]", "[a-c]", "[!b-c]", "{a,ab}", "{cb,b}", "{,c}"};
    const char *const letters[] = {"a", "b", "c", "/a", "/c"};
    struct random random = {7};
    int matched = 0;
    for (int round = 0; round < 200000; round++) {
        char text[64], address[64], wide_text[128], wide_address[128];
        draw(&random, text, pieces, COUNT_OF(pieces));
        draw(&random, address, letters, COUNT_OF(letters));
        bool matches = by_brute_force(text, address);
        expect(text, address, matches);
        expect(widened(wide_text, text), widened(wide_address, address), matches);
        matched += matches;
    }
    assert_in_range(matched, 3000, 100000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wildcards_stay_within_a_part),
        cmocka_unit_test(sets_have_ranges_negation_and_plain_marks),
        cmocka_unit_test(every_word_of_a_list_is_tried),
        cmocka_unit_test(a_gap_is_any_number_of_parts),
        cmocka_unit_test(one_character_may_be_several_bytes),
        cmocka_unit_test(what_cannot_be_a_pattern_is_explained),
        cmocka_unit_test(only_wildcards_and_gaps_make_a_pattern),
        cmocka_unit_test(patterns_that_invite_backtracking_finish),
        cmocka_unit_test(the_longest_pattern_has_the_most_parts),
        cmocka_unit_test(neither_a_wildcard_nor_a_gap_stands_for_a_literal_step),
        cmocka_unit_test(a_walk_learns_when_only_one_part_can_follow),
        cmocka_unit_test(random_cases_agree_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
