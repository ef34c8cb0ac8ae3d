/* Long runs of replies are spread out, in order, and hold up nobody else. */
#include "server/udp/throttle.h"
#include "support/test.h"

enum { LISTING = 10000, SOCKET_HOLDS = 200 };

static struct client clients[2] = {{.port = 1}, {.port = 2}};
static uint32_t given[2], received[2];

/* Each reply begins with its number. */
static void transmit(void *context, const struct client *client, const void *bytes, size_t size)
{
    (void)context;
    uint32_t number = received[client->port - 1]++;
    assert_int_equal(size, REPLY_MAX_BYTES);
    assert_memory_equal(bytes, &number, sizeof number);
}

static struct throttle fresh_throttle(void)
{
    given[0] = given[1] = received[0] = received[1] = 0;
    return (struct throttle){.transmit = transmit};
}

/* Returns how many were taken. */
static uint32_t give(struct throttle *throttle, size_t whom, uint32_t count, double now)
{
    char reply[REPLY_MAX_BYTES] = {0};
    uint32_t before = given[whom];
    for (uint32_t i = 0; i < count; i++) {
        memcpy(reply, &given[whom], sizeof *given);
        given[whom] += throttle_send(throttle, &clients[whom], reply, sizeof reply, now);
    }
    return given[whom] - before;
}

TEST(a_steady_trickle_never_waits)
{
    struct throttle throttle = fresh_throttle();
    for (int now = 0; now < 100; now++) {
        give(&throttle, 0, 30, now);
        assert_int_equal(received[0], given[0]);
        assert_false(throttle_flush(&throttle, now));
    }
}

TEST(a_listing_comes_whole_and_in_order_and_never_more_at_once_than_a_socket_holds)
{
    struct throttle throttle = fresh_throttle();
    assert_int_equal(give(&throttle, 0, LISTING, 0), LISTING);
    assert_in_range(received[0], 1, SOCKET_HOLDS);
    int now = 0;
    for (bool more = true; more;) {
        uint32_t before = received[0];
        now += now == 50 ? 100 : 1; /* A loop that is late does not make up for it. */
        give(&throttle, 0, 1, now);
        more = throttle_flush(&throttle, now);
        assert_in_range(received[0] - before, 1, SOCKET_HOLDS);
    }
    assert_int_equal(received[0], given[0]);
    assert_in_range(now, 200, 500);
    assert_int_equal(throttle.waiting_bytes, 0);
}

TEST(one_client_s_listing_does_not_delay_another)
{
    struct throttle throttle = fresh_throttle();
    give(&throttle, 0, LISTING, 0);
    give(&throttle, 1, 10, 0);
    assert_int_equal(received[1], 10);
    throttle_free(&throttle);
    assert_int_equal(throttle.waiting_bytes, 0);
}

TEST(what_waits_is_bounded_and_room_comes_back)
{
    struct throttle throttle = fresh_throttle();
    assert_in_range(give(&throttle, 0, 3 * LISTING, 0), 2 * LISTING, 3 * LISTING - 1);
    assert_int_equal(give(&throttle, 0, 1, 0), 0);
    assert_int_equal(give(&throttle, 1, 1, 0), 1);
    assert_true(throttle_flush(&throttle, 1));
    assert_int_equal(give(&throttle, 0, 1, 1), 1);
    throttle_free(&throttle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_trickle_never_waits),
        cmocka_unit_test(
            a_listing_comes_whole_and_in_order_and_never_more_at_once_than_a_socket_holds),
        cmocka_unit_test(one_client_s_listing_does_not_delay_another),
        cmocka_unit_test(what_waits_is_bounded_and_room_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
