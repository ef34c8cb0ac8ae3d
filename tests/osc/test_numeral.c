/* Numerals, held against the C library bit for bit. */
#include <errno.h>
#include <stdlib.h>

#include "base/macros.h"
#include "base/random.h"
#include "osc/numeral.h"
#include "support/test.h"

static void compare_with_library(const char *word)
{
    struct numeral numeral = numeral_of(word);
    assert_int_not_equal(numeral.kind, NO_NUMERAL);
    double doubles[] = {numeral_double(&numeral), strtod(word, NULL)};
    float floats[] = {numeral_float(&numeral), strtof(word, NULL)};
    assert_memory_equal(&doubles[0], &doubles[1], sizeof *doubles);
    assert_memory_equal(&floats[0], &floats[1], sizeof *floats);

    char *end = NULL;
    errno = 0;
    int64_t theirs = strtoll(word, &end, 10), ours = 0;
    bool is_whole = errno == 0 && *end == '\0';
    assert_int_equal(numeral_whole(&numeral, &ours), is_whole);
    assert_true(!is_whole || ours == theirs);
}

TEST(numerals_at_the_edges_read_as_in_the_library)
{
    static const char *const words[] = {"0",
                                        "-0",
                                        "-0.0",
                                        "+.5",
                                        "5.",
                                        "16777216.",
                                        "16777217.",
                                        "1.6777217",
                                        "0.0000000001",
                                        "0.00000000001",
                                        "999999999999999",
                                        "9007199254740993",
                                        "9223372036854775807",
                                        "-9223372036854775808",
                                        "9223372036854775808",
                                        "18446744073709551617",
                                        "1e3",
                                        "1.E-3",
                                        "1e+999",
                                        "-inf",
                                        "nan"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        compare_with_library(words[i]);
}

TEST(random_numerals_read_as_in_the_library)
{
    struct random random = {1};
    for (int i = 0; i < 200000; i++) {
        char word[32], *next = word;
        uint32_t count = 1 + random_below(&random, 20), zeroes = random_below(&random, count);
        uint32_t point = random_below(&random, count + 1);
        if (random_below(&random, 2))
            *next++ = "+-"[random_below(&random, 2)];
        for (uint32_t at = 0; at < count; at++) {
            if (at == point)
                *next++ = '.';
            *next++ = (char)('0' + (at < zeroes ? 0 : random_below(&random, 10)));
        }
        *next = '\0';
        compare_with_library(word);
    }
}

TEST(other_words_are_not_numerals)
{
    static const char *const words[] = {"",         "-",    ".",     "e3",  ".e3", "1e",
                                        "1e+",      "1e3x", "1.2.3", "1,5", "--1", "0xdead",
                                        "Infinity", "NaN",  ".inf",  " 1"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        assert_int_equal(numeral_of(words[i]).kind, NO_NUMERAL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numerals_at_the_edges_read_as_in_the_library),
        cmocka_unit_test(random_numerals_read_as_in_the_library),
        cmocka_unit_test(other_words_are_not_numerals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
