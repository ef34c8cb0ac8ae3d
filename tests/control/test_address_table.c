/* What must hold for every row of the address table and of the operation table. */
#include "engine/commands.h"
#include "link/operation.h"
#include "osc/packet.h"
#include "support/examples.h"
#include "support/harness.h"

static struct harness *set_scene(void)
{
    struct harness *harness = harness_open(example_project, .rate = 8000, .block = 16);
    harness_send_at(harness, 0, OSC_NOW, example_scene);
    return harness;
}

TEST(every_row_is_reached_and_takes_some_arguments)
{
    for (const struct address *row = addresses; row < addresses + address_count; row++) {
        struct harness *harness = set_scene();
        size_t accepted = 0;
        for (size_t i = 0; i < example_argument_count; i++) {
            const char *line = textf("%s %s", example_address(row, NULL), example_arguments[i]);
            const char *replies = harness_ask(harness, 1, line);
            if (strstr(replies, "unknown_address"))
                fail_msg("%s: %s", line, replies);
            accepted += !strstr(replies, "/error ");
        }
        if (accepted == 0)
            fail_msg("%s takes none of example_arguments: %s", row->shape,
                     sent_text(harness->result, "/error"));
    }
}

TEST(every_value_is_answered_at_its_own_address)
{
    struct harness *harness = set_scene();
    for (const struct address *row = addresses; row < addresses + address_count; row++) {
        for (int now = 0; now < 2 && address_has_value(row); now++) {
            const char *address = textf("%s%s", now ? "/now" : "", example_address(row, NULL));
            const char *replies = harness_ask(harness, 1, address);
            bool is_listing = strstr(replies, textf("/done %s ", address));
            if (!is_listing && count_of(harness->result, address) != 1)
                fail_msg("%s: %s", address, replies);
        }
    }
}

TEST(every_ranged_value_is_clamped_and_refuses_what_is_not_finite)
{
    struct harness *harness = set_scene();
    for (const struct address *row = addresses; row < addresses + address_count; row++) {
        if (row->form != FORM_VALUE || !row->range || row->operation == OP_TIME)
            continue;
        const char *address = example_address(row, NULL);
        harness_send_at(harness, 1, OSC_NOW,
                        textf("%s -1e30\n%s\n%s 1e30\n%s nan\n%s", address, address, address,
                              address, address));
        assert_contains(harness_ask(harness, 1, "/sync"),
                        textf("/error bad_argument %s ", address));
        assert_near(first_argument(harness->result, address, 0), row->range->min, 0);
        assert_near(first_argument(harness->result, address, 1), row->range->max, 0);
    }
}

TEST(no_query_can_be_set_and_no_trigger_fires_on_zero)
{
    struct harness *harness = set_scene();
    harness_ask(harness, 1, "/subscribe /on/{started,ended}");
    for (const struct address *row = addresses; row < addresses + address_count; row++) {
        const char *line = textf("%s 0", example_address(row, NULL));
        if (row->form == FORM_QUERY)
            assert_contains(harness_ask(harness, 1, line), "/error read_only");
        if (row->form == FORM_TRIGGER)
            assert_string_equal(harness_ask(harness, 1, line), "");
    }
    assert_false(harness->has_quit);
    harness_ask(harness, 1, "/quit");
    assert_true(harness->has_quit);
}

TEST(every_row_has_help_and_a_shape_of_its_own)
{
    for (size_t i = 0; i < address_count; i++) {
        assert_true(addresses[i].help && addresses[i].help[0]);
        for (size_t other = 0; other < i; other++)
            assert_string_not_equal(addresses[i].shape, addresses[other].shape);
    }
}

TEST(every_operation_has_a_row)
{
    for (enum operation operation = 0; operation < OP_COUNT; operation++) {
        if (!operation_traits[operation].name)
            fail_msg("operation %d has no row in link/operation.c", operation);
        const struct handler *handler = command_handler(operation);
        if (!operation_traits[operation].is_placeholder && !(handler && handler->recheck))
            fail_msg("%s needs a handler with a `recheck`", operation_traits[operation].name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_is_reached_and_takes_some_arguments),
        cmocka_unit_test(every_value_is_answered_at_its_own_address),
        cmocka_unit_test(every_ranged_value_is_clamped_and_refuses_what_is_not_finite),
        cmocka_unit_test(no_query_can_be_set_and_no_trigger_fires_on_zero),
        cmocka_unit_test(every_row_has_help_and_a_shape_of_its_own),
        cmocka_unit_test(every_operation_has_a_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
