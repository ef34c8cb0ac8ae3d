#include <sched.h>

#include "output/priority.h"
#include "output/thread.h"
#include "support/test.h"

static bool is_raised(void)
{
    return sched_getscheduler(0) == SCHED_FIFO;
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(priority_is_given_up_while_the_thread_is_far_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
