/* Reads the installed head, and copies of it that have been spoilt. */
#include <stdio.h>

#include "assets/sofa.h"
#include "support/scratch.h"
#include "support/test.h"

static struct arena arena;
static struct sofa sofa;
static char bytes[8 << 20];

static size_t copy_default(void)
{
    FILE *file = fopen(sofa_default_path(), "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return size;
}

static void assert_refused(const char *path, const char *wanted)
{
    char cause[128] = "";
    assert_false(sofa_read(&sofa, &arena, path, cause, sizeof cause));
    arena_free(&arena);
    assert_contains(cause, wanted);
}

static double energy_of(uint32_t index, uint32_t ear)
{
    const float *response = sofa.responses + (size_t)(2 * index + ear) * sofa.length;
    double energy = 0;
    for (uint32_t i = 0; i < sofa.length; i++)
        energy += response[i] * response[i];
    return energy;
}

TEST(a_source_on_the_left_is_louder_in_the_first_ear)
{
    char cause[128];
    assert_true(sofa_read(&sofa, &arena, sofa_default_path(), cause, sizeof cause));
    assert_true(sofa.rate >= 44100 && sofa.count > 100);
    uint32_t leftmost = 0;
    for (uint32_t i = 0; i < sofa.count; i++)
        leftmost = sofa.positions[i].y > sofa.positions[leftmost].y ? i : leftmost;
    assert_near(sofa.positions[leftmost].y / vec3_length(sofa.positions[leftmost]), 1, 0.01);
    assert_below(4 * energy_of(leftmost, 1), energy_of(leftmost, 0));
    arena_free(&arena);
}

TEST(what_is_no_file_is_refused)
{
    assert_refused(scratch_path("missing.sofa"), "No such file");
    assert_refused(scratch_path("."), "not a regular file");
}

TEST(what_is_no_whole_sofa_file_is_refused)
{
    assert_refused(scratch_text("empty.sofa", ""), "not a SOFA file");
    assert_refused(scratch_text("text.sofa", "two ears and a nose\n"), "not a SOFA file");
    assert_refused(scratch_bytes("short.sofa", bytes, copy_default() / 3), "damaged");
}

TEST(another_convention_is_refused_by_name)
{
    static const char wanted[] = "SimpleFreeFieldHRIR", other[] = "SimpleFreeFieldHRTF";
    size_t size = copy_default(), length = strlen(wanted);
    for (size_t at = 0; at + length <= size; at++) {
        if (memcmp(bytes + at, wanted, length) == 0)
            memcpy(bytes + at, other, length);
    }
    assert_refused(scratch_bytes("other.sofa", bytes, size), other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_on_the_left_is_louder_in_the_first_ear),
        cmocka_unit_test(what_is_no_file_is_refused),
        cmocka_unit_test(what_is_no_whole_sofa_file_is_refused),
        cmocka_unit_test(another_convention_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
