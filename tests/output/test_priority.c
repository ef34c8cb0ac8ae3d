#include <sched.h>
#include <sys/resource.h>

#include "os/clock.h"
#include "os/scheduling.h"
#include "output/realtime/priority.h"
#include "support/test.h"

static bool is_raised(void)
{
    return (sched_getscheduler(0) & ~SCHED_RESET_ON_FORK) == SCHED_FIFO;
}

TEST(priority_is_given_up_while_the_thread_is_far_behind)
{
    bool is_granted = priority_review(-MILLISECOND);
    assert_int_equal(is_raised(), is_granted);
    priority_review(99 * MILLISECOND);
    assert_int_equal(is_raised(), is_granted);
    assert_int_equal(priority_review(SECOND), is_granted);
    assert_false(is_raised());
    priority_review(-99 * MILLISECOND);
    assert_false(is_raised());
    priority_review(-MILLISECOND);
    assert_int_equal(is_raised(), is_granted);
}

/* PipeWire's plug-in leaves the limit so, and the kernel would kill the process on reaching it. */
TEST(a_thread_that_never_sleeps_gives_up_priority_before_the_hard_limit)
{
    assert_int_equal(setrlimit(RLIMIT_RTTIME, &(struct rlimit){200000, 200000}), 0);
    scheduling_keep_run_time_margin();
    for (int round = 0; round < 2; round++) {
        sleep_for(MILLISECOND);
        bool is_granted = priority_review(-MILLISECOND);
        assert_int_equal(is_raised(), is_granted);
        for (int64_t end = monotonic_now() + 10 * SECOND; is_raised() && monotonic_now() < end;)
            continue;
        assert_false(is_raised());
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(priority_is_given_up_while_the_thread_is_far_behind),
        cmocka_unit_test(a_thread_that_never_sleeps_gives_up_priority_before_the_hard_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
