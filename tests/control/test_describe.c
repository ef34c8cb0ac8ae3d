/* What an address says of itself must be how it behaves. */
#include <stdlib.h>

#include "control/control.h"
#include "control/dispatch/describe.h"
#include "control/dispatch/walk.h"
#include "osc/packet.h"
#include "support/examples.h"
#include "support/harness.h"

struct described_row {
    const struct address *row;
    struct description description;
};

static bool is_wanted(void *described, const struct address *row)
{
    return row == ((struct described_row *)described)->row;
}

static void describe_call(void *described, struct call *call)
{
    ((struct described_row *)described)->description = describe(call);
}

static void for_every_row(void (*check)(struct harness *harness, const char *address,
                                        const struct description *description))
{
    struct harness *harness = harness_open(example_project, .rate = 8000, .block = 16);
    harness_send_at(harness, 0, OSC_NOW, example_scene);
    harness_settle(harness);
    for (const struct address *row = addresses; row < addresses + address_count; row++) {
        const char *address = example_address(row, NULL);
        struct described_row described = {row, {0}};
        walk_addresses(control_dispatcher(harness->core.control), address,
                       &(struct walk_visitor){&described, is_wanted, describe_call,
                                              .needs_literal_verbs = false});
        if (!described.description.types && !described.description.is_redundant && !row->type->ask)
            fail_msg("%s has no types", row->shape);
        if (row->operation != OP_TIME) /* The range of a time ends far beyond the sound. */
            check(harness, address, &described.description);
    }
}

static void check_types(struct harness *harness, const char *address,
                        const struct description *description)
{
    if (!description->is_readable)
        return;
    harness_ask(harness, 1, address);
    const char *types = nth_message(harness->result, address, 0)->types;
    if (strncmp(types, description->types, strlen(description->types)) != 0)
        fail_msg("%s answers %s, not %s", address, types, description->types);
}

TEST(a_query_is_answered_with_the_described_types)
{
    for_every_row(check_types);
}

static double after_setting(struct harness *harness, const char *address, double number)
{
    harness_send(harness, 1, textf("%s %f", address, number));
    return strtod(harness_ask(harness, 1, address) + strlen(address), NULL);
}

static void check_range(struct harness *harness, const char *address,
                        const struct description *description)
{
    if (!description->is_writable)
        return;
    if (description->has_range) {
        assert_near(after_setting(harness, address, 1e9), description->max, 1e-3);
        assert_near(after_setting(harness, address, -1e9), description->min, 1e-3);
    }
    for (uint32_t i = 0; i < description->choice_count; i++) {
        const char *choice =
            description_choice(description, control_model(harness->core.control), i);
        assert_string_equal(harness_ask(harness, 1, textf("%s \"%s\"", address, choice)), "");
    }
}

TEST(numbers_are_clamped_to_the_described_range_and_each_choice_is_taken)
{
    for_every_row(check_range);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_is_answered_with_the_described_types),
        cmocka_unit_test(numbers_are_clamped_to_the_described_range_and_each_choice_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
