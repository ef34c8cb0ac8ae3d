/* Tests the list, the heap and the hash table, the last two against plain searches of an array. */
#include "base/heap.h"
#include "base/list.h"
#include "base/random.h"
#include "base/table.h"
#include "support/test.h"

enum { ITEMS = 100, ROUNDS = 30000 };

struct item {
    int added; /* The item was added in this round, from 1. It is 0 while in no container. */
    int64_t key;
    struct list link;
    struct heap_entry in_heap;
    struct table_entry in_table;
};

/* Returns the keys in order, as the digits of one number. */
static int64_t digits_of(const struct list *head)
{
    int64_t digits = 0;
    LIST_EACH(struct item, item, head, link)
        digits = 10 * digits + item->key;
    return digits;
}

TEST(a_list_keeps_its_order_while_a_walk_removes_items)
{
    struct list head;
    list_init(&head);
    assert_true(list_is_empty(&head));
    assert_int_equal(digits_of(&head), 0);

    struct item items[5];
    for (int i = 0; i < 5; i++) {
        items[i].key = i + 1;
        list_append(&head, &items[i].link);
    }
    assert_int_equal(digits_of(&head), 12345);
    LIST_EACH(struct item, item, &head, link)
        if (item->key % 2)
            list_remove(&item->link);
    assert_int_equal(digits_of(&head), 24);

    assert_true(list_is_empty(&items[0].link));
    list_remove(&items[0].link);
    list_append(&head, &items[0].link);
    assert_int_equal(digits_of(&head), 241);
}

static struct item *least_and_earliest(struct item *items)
{
    struct item *best = NULL;
    for (struct item *item = items; item < items + ITEMS; item++)
        if (item->added && (!best || item->key < best->key ||
                            (item->key == best->key && item->added < best->added)))
            best = item;
    return best;
}

TEST(a_heap_gives_the_least_key_and_then_the_first_come)
{
    struct arena arena = {0};
    struct heap heap;
    assert_true(heap_init(&heap, &arena, ITEMS));
    heap.arrivals = UINT32_MAX - ROUNDS / 4; /* The count will wrap during the test. */
    struct item items[ITEMS] = {{0}}, *first = NULL;
    struct random random = {1};
    for (int round = 1; round <= ROUNDS; round++) {
        struct item *item = &items[random_below(&random, ITEMS)];
        uint32_t removals_in_ten = round / 1000 % 10; /* The heap swings from full to empty. */
        if (random_below(&random, 10) < removals_in_ten) {
            item = first && round % 2 ? first : item;
            heap_remove(&heap, &item->in_heap);
            item->added = 0;
        } else {
            item->key = ((int64_t)random_below(&random, 12) - 6) * 0x100000000;
            item->added = round;
            heap_put(&heap, &item->in_heap, item->key);
        }
        first = least_and_earliest(items);
        assert_ptr_equal(heap_first(&heap), first ? &first->in_heap : NULL);
        assert_int_equal(heap_least_key(&heap), first ? first->key : INT64_MAX);
    }
    arena_free(&arena);
}

static void expect_latest_first(const struct table *table, const struct item *items, int64_t key)
{
    int left = 0, later = ROUNDS + 1;
    for (int i = 0; i < ITEMS; i++)
        left += items[i].added && items[i].key == key;
    for (struct table_entry *entry = table_find(table, key); entry;
         entry = table_find_next(entry), left--) {
        const struct item *item = CONTAINER_OF(entry, struct item, in_table);
        assert_int_equal(item->key, key);
        assert_in_range(item->added, 1, later - 1);
        later = item->added;
    }
    assert_int_equal(left, 0);
}

static int64_t draw_key(struct random *random)
{
    uint32_t high = random_below(random, 6);
    return (int64_t)table_key(high, random_below(random, 6));
}

TEST(an_overfull_table_finds_every_entry_of_a_key_latest_first)
{
    struct arena arena = {0};
    struct table table;
    assert_true(table_init(&table, &arena, 4));
    struct item items[ITEMS] = {{0}};
    struct random random = {2};
    for (int round = 1; round <= ROUNDS; round++) {
        struct item *item = &items[random_below(&random, ITEMS)];
        table_remove(&table, &item->in_table);
        item->added = 0;
        if (random_below(&random, 3)) {
            item->key = draw_key(&random);
            item->added = round;
            table_add(&table, &item->in_table, item->key);
        }
        expect_latest_first(&table, items, draw_key(&random));
    }
    assert_int_not_equal(table_key(1, 2), table_key(2, 1));
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_keeps_its_order_while_a_walk_removes_items),
        cmocka_unit_test(a_heap_gives_the_least_key_and_then_the_first_come),
        cmocka_unit_test(an_overfull_table_finds_every_entry_of_a_key_latest_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
