/* Printing messages as lines that a script reads back the same. */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/macros.h"
#include "base/random.h"
#include "osc/script.h"
#include "osc/script_line.h"
#include "support/test.h"

/* Returns the printed line without its newline. The text lasts until the next call. */
static const char *printed(const char *address, struct osc_argument argument)
{
    static char line[256];
    FILE *file = fmemopen(line, sizeof line, "w");
    script_print(file, &(struct osc_message){address, &argument, 1});
    fclose(file);
    char *newline = strchr(line, '\n');
    assert_string_equal(newline, "\n");
    *newline = '\0';
    return line;
}

static const char *word_for(struct osc_argument argument)
{
    return printed("/", argument) + 2;
}

TEST(floats_are_short_and_have_a_point_or_an_exponent)
{
    const struct {
        double number;
        const char *word;
    } cases[] = {
        {0, "0.0"},          {-0.0, "-0.0"},
        {2, "2.0"},          {20000, "20000.0"},
        {0.1f, "0.1"},       {1.0 / 3, "0.33333334"},
        {-7.5, "-7.5"},      {0.0001, "0.0001"},
        {1.5e-5, "1.5e-05"}, {16777216, "16777216.0"},
        {1e16, "1e+16"},     {FLT_MAX, "3.4028235e+38"},
        {-NAN, "nan"},       {FLT_TRUE_MIN, "1e-45"},
        {INFINITY, "inf"},   {-INFINITY, "-inf"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(word_for(osc_float(cases[i].number)), cases[i].word);
    assert_string_equal(word_for(osc_int(2)), "2");
}

static int significant_digits(const char *word)
{
    int digits = 0, zeroes = 0;
    for (; *word && *word != 'e'; word++) {
        if (*word >= '1' && *word <= '9') {
            digits += zeroes + 1;
            zeroes = 0;
        } else if (*word == '0' && digits > 0) {
            zeroes++;
        }
    }
    return digits;
}

TEST(any_float_reads_back_the_same_and_has_no_digit_to_spare)
{
    struct random random = {3};
    for (int round = 0; round < 50000; round++) {
        uint32_t bits = (uint32_t)random_bits(&random);
        float number = (float)random_below(&random, 2000000) / 100;
        if (round % 2)
            memcpy(&number, &bits, sizeof number);
        if (!isfinite(number))
            continue;
        const char *word = word_for(osc_float(number));
        struct osc_argument read = script_argument(word);
        assert_int_equal(read.type, OSC_FLOAT);
        assert_near(read.number, number, 0);

        char shorter[64];
        if (significant_digits(word) > 1) {
            snprintf(shorter, sizeof shorter, "%.*e", significant_digits(word) - 2, number);
            assert_true(strtof(shorter, NULL) != number);
        }
    }
}

TEST(an_address_is_quoted_if_it_needs_it)
{
    assert_string_equal(printed("/bus/{a,b}/*", osc_int(1)), "/bus/{a,b}/* 1");
    assert_string_equal(printed("/post/door slam", osc_int(1)), "\"/post/door slam\" 1");
    assert_string_equal(printed("/a#b", osc_int(1)), "\"/a#b\" 1");
}

TEST(text_can_neither_break_the_line_nor_drive_a_terminal)
{
    assert_string_equal(word_for(osc_text("12")), "\"12\"");
    assert_string_equal(word_for(osc_text("\"\n0 /quit \\")), "\"\\\"\\n0 /quit \\\\\"");
    assert_string_equal(word_for(osc_text("a\r\nb\rc\td")), "\"a\\nb?c\td\"");
    assert_string_equal(word_for(osc_text("\033[2J \x7F \xC2\x9B \x9B é \xE9")),
                        "\"?[2J ? ? ? é ?\"");
    assert_string_equal(printed("/a\n\033", osc_int(1)), "\"/a\\n?\" 1");
}

static void refuse(void *context, size_t column, const char *cause, const char *word)
{
    (void)word;
    fail_msg("%s: %zu: %s", (const char *)context, column, cause);
}

TEST(any_printable_text_reads_back_the_same)
{
    const char *const pieces[] = {"\"", "\\", "n", "\n", "\t", " ",      "#",
                                  "1",  "/",  "é", "“",  "🔊",  "\u00A0", "\uFEFF"};
    struct random random = {5};
    for (int round = 0; round < 20000; round++) {
        char address[64] = "/", *end = address + 1, text[256], texts[sizeof text];
        for (uint32_t left = random_below(&random, 8); left > 0; left--)
            end = stpcpy(end, pieces[random_below(&random, COUNT_OF(pieces))]);
        snprintf(text, sizeof text, "0 %.200s", printed(address, osc_text(address + 1)));

        struct osc_argument arguments[sizeof text / 2];
        struct script_line line = {
            .texts = texts, .arguments = arguments, .complain = refuse, .context = text};
        assert_true(script_line_read(&line, text));
        assert_string_equal(line.message.address, address);
        assert_int_equal(line.message.count, 1);
        assert_string_equal(arguments[0].text, address + 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_are_short_and_have_a_point_or_an_exponent),
        cmocka_unit_test(any_float_reads_back_the_same_and_has_no_digit_to_spare),
        cmocka_unit_test(an_address_is_quoted_if_it_needs_it),
        cmocka_unit_test(text_can_neither_break_the_line_nor_drive_a_terminal),
        cmocka_unit_test(any_printable_text_reads_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
