/* Holds a connection's outbox against a plain array of the same bytes. */
#include <string.h>

#include "base/macros.h"
#include "base/random.h"
#include "server/tcp/outbox.h"
#include "support/test.h"

TEST(it_keeps_the_order_and_counts_only_the_notices_that_are_unsent)
{
    enum { STEPS = 2000, MOST = 20 };
    static char kinds[STEPS * MOST]; /* Each byte is its own kind. */
    struct random random = {1};
    struct outbox outbox = {0};
    size_t start = 0, end = 0;
    for (int step = 0; step < STEPS; step++) {
        size_t size = 1 + random_below(&random, MOST);
        if (random_below(&random, 3) > 0) {
            enum outgoing kind = random_below(&random, 2);
            assert_true(outbox_add(&outbox, kind, memset(kinds + end, (int)kind, size), size));
            end += size;
        } else {
            size = MIN(2 * size, end - start);
            outbox_drop(&outbox, size);
            start += size;
        }
        size_t notices = 0;
        for (size_t i = start; i < end; i++)
            notices += kinds[i] == OUTGOING_NOTICE;
        assert_int_equal(outbox.notice_bytes, notices);
        assert_int_equal(outbox_size(&outbox), end - start);
        assert_memory_equal(byte_queue_front(&outbox.bytes), kinds + start, end - start);
    }
    outbox_free(&outbox);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_the_order_and_counts_only_the_notices_that_are_unsent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
