/* Tests a thread with no right to real-time priority, against a stand-in for RealtimeKit on a
 * private bus. */
#include <linux/capability.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <systemd/sd-bus.h>
#include <unistd.h>

#include "base/macros.h"
#include "os/clock.h"
#include "os/thread.h"
#include "output/realtime/priority.h"
#include "output/realtime/realtimekit.h"
#include "support/private_dbus.h"
#include "support/process.h"
#include "support/test.h"

#define SERVICE "org.freedesktop.RealtimeKit1"

static struct kit {
    int32_t highest;
    int64_t longest_run;
    bool refuses;

    uint64_t thread; /* The request named this thread. */
    uint32_t priority;
    struct rlimit limit; /* The limit was this when the request came. */
    bool has_raised;     /* The stand-in can raise a thread only if the test has privileges. */
} kit;

static sd_bus *bus;

static int make_real_time(sd_bus_message *call, void *context, sd_bus_error *error)
{
    (void)context;
    sd_bus_message_read(call, "tu", &kit.thread, &kit.priority);
    getrlimit(RLIMIT_RTTIME, &kit.limit);
    if (kit.refuses)
        return sd_bus_error_set_const(error, SD_BUS_ERROR_ACCESS_DENIED, "no");
    struct sched_param parameters = {.sched_priority = (int)kit.priority};
    kit.has_raised =
        sched_setscheduler((pid_t)kit.thread, SCHED_RR | SCHED_RESET_ON_FORK, &parameters) == 0;
    return sd_bus_reply_method_return(call, "");
}

static int start_kit(void **state)
{
    (void)state;
    static const sd_bus_vtable members[] = {
        SD_BUS_VTABLE_START(0),
        SD_BUS_PROPERTY("MaxRealtimePriority", "i", NULL, offsetof(struct kit, highest), 0),
        SD_BUS_PROPERTY("RTTimeUSecMax", "x", NULL, offsetof(struct kit, longest_run), 0),
        SD_BUS_METHOD("MakeThreadRealtime", "tu", "", make_real_time, SD_BUS_VTABLE_UNPRIVILEGED),
        SD_BUS_VTABLE_END,
    };
    private_dbus_start_as_system();
    assert_true(sd_bus_open_system(&bus) >= 0);
    assert_true(sd_bus_add_object_vtable(bus, NULL, "/org/freedesktop/RealtimeKit1", SERVICE,
                                         members, &kit) >= 0);
    assert_true(sd_bus_request_name(bus, SERVICE, 0) >= 0);
    realtimekit_start();
    return setrlimit(RLIMIT_RTPRIO, &(struct rlimit){0, 0});
}

static int stop_kit(void **state)
{
    (void)state;
    sd_bus_flush_close_unref(bus);
    return 0;
}

static bool has_been_asked(void)
{
    while (sd_bus_process(bus, NULL) > 0)
        continue;
    return kit.thread != 0;
}

static struct renderer {
    uv_thread_t thread;
    _Atomic pid_t id; /* The id is set once the first block is done. */
    atomic_bool may_go_on;
    int policy_when_raised, policy_when_behind;
} renderer;

/* Capabilities belong to a thread, so the stand-in keeps its own. */
static void drop_capabilities(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    syscall(SYS_capset, &header, none);
}

static int policy(void)
{
    return sched_getscheduler(0) & ~SCHED_RESET_ON_FORK;
}

static void render(void *unused)
{
    (void)unused;
    drop_capabilities();
    priority_review(-MILLISECOND);
    renderer.id = gettid();
    while (!renderer.may_go_on)
        sleep_for(MILLISECOND);
    renderer.policy_when_raised = policy();
    priority_review(SECOND);
    renderer.policy_when_behind = policy();
}

/* The stand-in answers nothing until the block is done, so the renderer cannot have waited. */
static void ask(bool is_refused)
{
    kit = (struct kit){.highest = 15, .longest_run = 200000, .refuses = is_refused};
    renderer = (struct renderer){0};
    assert_true(thread_start(&renderer.thread, render, NULL));
    assert_eventually(renderer.id);
    assert_eventually(has_been_asked());
    assert_eventually(realtimekit_has_refused() == is_refused);
    renderer.may_go_on = true;
    uv_thread_join(&renderer.thread);
    assert_int_equal(kit.thread, renderer.id);
}

TEST(a_refusal_is_reported)
{
    ask(true);
    assert_int_equal(renderer.policy_when_raised, SCHED_OTHER);
}

TEST(it_asks_within_the_limits_and_can_give_up_what_is_granted)
{
    ask(false);
    assert_int_equal(kit.priority, 15);
    assert_int_equal(kit.limit.rlim_max, 200000);
    assert_int_equal(kit.limit.rlim_cur, 150000);
    assert_int_equal(renderer.policy_when_raised, kit.has_raised ? SCHED_RR : SCHED_OTHER);
    assert_int_equal(renderer.policy_when_behind, SCHED_OTHER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_is_reported),
        cmocka_unit_test(it_asks_within_the_limits_and_can_give_up_what_is_granted),
    };
    if (!private_dbus_is_installed())
        return _cmocka_run_group_tests("tests", tests, 0, NULL, NULL);
    return cmocka_run_group_tests(tests, start_kit, stop_kit);
}
