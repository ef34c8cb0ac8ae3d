/* Copies of tables that are added to, while the originals stay as they were. */
#include <stdio.h>
#include <string.h>

#include "base/names.h"
#include "base/shared_array.h"
#include "support/test.h"

static const char *name_of(const char *prefix, uint32_t number)
{
    static char name[32];
    snprintf(name, sizeof name, "%s%u", prefix, number);
    return name;
}

static uint32_t find(const struct names *names, const char *name)
{
    return names_find(names, name, strlen(name));
}

/* Each failed copy stands for a /define that was refused, and whose memory has gone. */
TEST(names_that_a_copy_adds_never_show_in_the_original_or_in_a_later_copy)
{
    struct arena arena = {0};
    struct names names = {0};
    for (uint32_t id = 0; id < 300; id++) {
        struct names original = names, failed = names;
        struct arena lost = {0};
        names_intern(&failed, &lost, name_of("lost", id));
        arena_free(&lost);
        assert_int_equal(names_intern(&names, &arena, name_of("kept", id)), id);
        assert_int_equal(find(&original, name_of("kept", id)), NO_ID);
        assert_int_equal(find(&names, name_of("lost", id)), NO_ID);
        assert_int_equal(find(&names, name_of("kept", id / 2)), id / 2);
    }
    arena_free(&arena);
}

TEST(a_changed_array_shares_every_other_chunk_with_the_original)
{
    static const char items[1000];
    struct arena first = {0}, second = {0};
    struct shared_array original = {0};
    for (uint32_t i = 0; i < sizeof items; i++)
        shared_array_set(&original, &first, i, &items[i]);
    struct shared_array copy = original;
    shared_array_set(&copy, &second, 500, NULL);
    shared_array_set(&copy, &second, 5000, items);
    for (uint32_t i = 0; i < sizeof items; i++) {
        assert_ptr_equal(shared_array_get(&original, i), &items[i]);
        assert_ptr_equal(shared_array_get(&copy, i), i == 500 ? NULL : &items[i]);
        assert_int_equal(shared_array_chunk(&copy, i) == shared_array_chunk(&original, i),
                         i / SHARED_ARRAY_CHUNK != 500 / SHARED_ARRAY_CHUNK);
    }
    assert_null(shared_array_get(&original, 5000));
    assert_ptr_equal(shared_array_get(&copy, 5000), items);
    arena_free(&first);
    arena_free(&second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_that_a_copy_adds_never_show_in_the_original_or_in_a_later_copy),
        cmocka_unit_test(a_changed_array_shares_every_other_chunk_with_the_original),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
