#include <pthread.h>
#include <sched.h>

#include "base/random.h"
#include "base/ring.h"
#include "support/test.h"

TEST(the_reader_sees_only_what_is_published)
{
    struct ring ring;
    assert_true(ring_init(&ring, 4, sizeof(int)));
    int item = 0;
    assert_true(ring_push(&ring, &(int){1}));
    assert_false(ring_pop(&ring, &item));
    ring_publish(&ring);
    assert_true(ring_push(&ring, &(int){2}));
    assert_true(ring_pop(&ring, &item));
    assert_false(ring_pop(&ring, &item));
    assert_int_equal(item, 1);
    assert_int_equal(ring_popped(&ring), 1);
    ring_free(&ring);
}

TEST(a_full_ring_refuses_more_also_when_its_counts_wrap)
{
    struct ring ring;
    assert_true(ring_init(&ring, 5, sizeof(int)));
    ring.popped = ring.published = ring.pushed = UINT32_MAX - 10;
    for (int lap = 0, next = 0, item = 0; lap < 4; lap++) {
        assert_int_equal(ring_room(&ring), 8);
        for (int i = 0; i < 8; i++)
            assert_true(ring_push(&ring, &(int){next + i}));
        assert_false(ring_push(&ring, &(int){-1}));
        ring_publish(&ring);
        while (ring_pop(&ring, &item))
            assert_int_equal(item, next++);
        assert_int_equal(next, 8 * (lap + 1));
    }
    ring_free(&ring);
}

enum { LARGE_ITEMS = 100000 };

/* An item is too large to be copied in one step, so that a torn one shows. */
struct large_item {
    uint64_t number, checks[4];
};

static struct large_item large_item_for(uint64_t number)
{
    return (struct large_item){number, {scramble(number), ~number, number * 3, scramble(~number)}};
}

static void *write_items(void *ring)
{
    struct random random = {1};
    for (uint64_t number = 0; number < LARGE_ITEMS; number++) {
        struct large_item large_item = large_item_for(number);
        while (!ring_push(ring, &large_item)) {
            ring_publish(ring);
            sched_yield();
        }
        if (random_below(&random, 8) == 0)
            ring_publish(ring);
    }
    ring_publish(ring);
    return NULL;
}

TEST(items_cross_between_threads_whole_and_in_order)
{
    struct ring ring;
    assert_true(ring_init(&ring, 512, sizeof(struct large_item)));
    pthread_t writer;
    assert_int_equal(pthread_create(&writer, NULL, write_items, &ring), 0);
    int wrong = 0;
    for (uint64_t number = 0; number < LARGE_ITEMS; number++) {
        struct large_item large_item, wanted = large_item_for(number);
        while (!ring_pop(&ring, &large_item))
            sched_yield();
        wrong += memcmp(&large_item, &wanted, sizeof large_item) != 0;
    }
    pthread_join(writer, NULL);
    assert_int_equal(wrong, 0);
    assert_int_equal(ring_room(&ring), 512);
    ring_free(&ring);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reader_sees_only_what_is_published),
        cmocka_unit_test(a_full_ring_refuses_more_also_when_its_counts_wrap),
        cmocka_unit_test(items_cross_between_threads_whole_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
