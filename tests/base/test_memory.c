/* Tests the arena and the pool. */
#include <stdalign.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/macros.h"
#include "base/pool.h"
#include "base/random.h"
#include "os/memory.h"
#include "support/test.h"

static bool is_filled(const unsigned char *bytes, size_t size, unsigned char value)
{
    for (size_t i = 0; i < size; i++)
        if (bytes[i] != value)
            return false;
    return true;
}

TEST(pieces_of_an_arena_are_zeroed_aligned_and_apart)
{
    struct arena arena = {0};
    struct random random = {1};
    for (int life = 0; life < 2; life++) {
        unsigned char *pieces[255];
        size_t sizes[COUNT_OF(pieces)];
        for (size_t i = 0; i < COUNT_OF(pieces); i++) {
            sizes[i] = i % 16 == 0 ? 0 : random_below(&random, i % 5 ? 300 : 70000);
            pieces[i] = arena_alloc(&arena, sizes[i], 1);
            assert_non_null(pieces[i]);
            assert_int_equal((uintptr_t)pieces[i] % alignof(max_align_t), 0);
            assert_true(is_filled(pieces[i], sizes[i], 0));
            memset(pieces[i], (int)i + 1, sizes[i]);
        }
        for (size_t i = 0; i < COUNT_OF(pieces); i++)
            assert_true(is_filled(pieces[i], sizes[i], i + 1));
        arena_free(&arena);
    }
}

TEST(texts_and_pieces_stay_apart_as_an_arena_grows_large)
{
    enum { ROUNDS = 40000, LARGE = 100000 };
    static char *texts[ROUNDS];
    struct arena arena = {0};
    for (size_t i = 0; i < ROUNDS; i++) {
        size_t size = i % 1000 == 0 ? LARGE : 1 + i % 200;
        texts[i] = arena_text(&arena, "footstep", i % 9);
        char *piece = arena_alloc(&arena, size, 1);
        assert_true((uintptr_t)piece % alignof(max_align_t) == 0 && !piece[0] && !piece[size - 1]);
        memset(piece, '!', size);
    }
    for (size_t i = 0; i < ROUNDS; i++)
        assert_true(strlen(texts[i]) == i % 9 && strncmp(texts[i], "footstep", i % 9) == 0);
    arena_free(&arena);
}

TEST(a_text_in_an_arena_is_cut_and_terminated)
{
    struct arena arena = {0};
    assert_string_equal(arena_text(&arena, "footstep", 4), "foot");
    assert_string_equal(arena_text(&arena, "footstep", 0), "");
    arena_free(&arena);
}

TEST(a_size_that_overflows_is_exhaustion)
{
    static struct arena arena;
    assert_null(arena_alloc(&arena, SIZE_MAX / 8 + 2, 8));
    assert_null(arena_alloc(&arena, 1, SIZE_MAX));

    static jmp_buf exhausted;
    arena.on_exhaustion = &exhausted;
    if (setjmp(exhausted) == 0) {
        arena_alloc(&arena, SIZE_MAX, 2);
        fail_msg("the arena did not jump");
    }
    assert_non_null(arena_alloc(&arena, 1, 1));
    arena_free(&arena);
}

TEST(a_pool_gives_its_capacity_and_the_latest_back_first)
{
    struct arena arena = {0};
    struct pool pool;
    assert_true(pool_init(&pool, &arena, 3, 16));
    void *first = pool_take(&pool), *second = pool_take(&pool);
    pool_give(&pool, second);
    pool_give(&pool, first);
    assert_ptr_equal(pool_take(&pool), first);
    assert_ptr_equal(pool_take(&pool), second);
    assert_int_equal(pool.touched, 2);
    assert_non_null(pool_take(&pool));
    assert_null(pool_take(&pool));
    assert_int_equal(pool_room(&pool), 0);
    arena_free(&arena);
}

static bool is_mapped(char *byte)
{
    unsigned char page = 0;
    assert_int_equal(mincore(byte - (uintptr_t)byte % (size_t)sysconf(_SC_PAGESIZE), 1, &page), 0);
    return page & 1;
}

TEST(warming_maps_what_a_pool_will_need_next_and_changes_nothing)
{
    enum { SIZE = 64 * 1024, TAKEN = 4 };
    struct arena arena = {0};
    struct pool pool;
    assert_true(pool_init(&pool, &arena, 1000, SIZE));
    for (int i = 0; i < TAKEN; i++)
        memset(pool_take(&pool), 7, SIZE);
    for (int i = 0; i < 10; i++)
        memory_warm_pool(&pool, 0);
    assert_int_equal(pool.warm_bytes, 3 * TAKEN * SIZE);
    memory_warm_pool(&pool, 5 * TAKEN);
    assert_int_equal(pool.warm_bytes, 5 * TAKEN * SIZE);
    assert_true(is_filled((unsigned char *)pool.items, TAKEN * SIZE, 7));
    bool system_can = madvise(NULL, 0, MADV_POPULATE_WRITE) == 0;
    assert_true(is_mapped(pool.items + pool.warm_bytes - 1) || !system_can);
    assert_true(is_filled(pool_take(&pool), SIZE, 0));
    arena_free(&arena);
}

TEST(objects_of_a_pool_are_zeroed_and_apart_whatever_their_size)
{
    struct arena arena = {0};
    struct random random = {2};
    for (size_t size = 1; size <= 24; size++) {
        unsigned char *held[40] = {0};
        struct pool pool;
        assert_true(pool_init(&pool, &arena, COUNT_OF(held), size));
        uint32_t room = COUNT_OF(held);
        for (int round = 0; round < 2000; round++) {
            uint32_t i = random_below(&random, COUNT_OF(held));
            if (held[i]) {
                assert_true(is_filled(held[i], size, i + 1));
                pool_give(&pool, held[i]);
                held[i] = NULL;
                room++;
            } else {
                held[i] = pool_take(&pool);
                assert_true(is_filled(held[i], size, 0));
                memset(held[i], (int)i + 1, size);
                room--;
            }
            assert_int_equal(pool_room(&pool), room);
        }
    }
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_of_an_arena_are_zeroed_aligned_and_apart),
        cmocka_unit_test(texts_and_pieces_stay_apart_as_an_arena_grows_large),
        cmocka_unit_test(a_text_in_an_arena_is_cut_and_terminated),
        cmocka_unit_test(a_size_that_overflows_is_exhaustion),
        cmocka_unit_test(a_pool_gives_its_capacity_and_the_latest_back_first),
        cmocka_unit_test(warming_maps_what_a_pool_will_need_next_and_changes_nothing),
        cmocka_unit_test(objects_of_a_pool_are_zeroed_and_apart_whatever_their_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
