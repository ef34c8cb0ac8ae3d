#include <stdio.h>

#include "os/log.h"
#include "support/logged.h"
#include "support/test.h"

static uint64_t latest_number(void)
{
    struct log_entry entry = {0};
    while (log_entry_after(entry.number, &entry))
        continue;
    return entry.number;
}

TEST(warnings_and_errors_are_kept_clean_and_in_order)
{
    struct log_entry entry = {.number = latest_number()};
    logged_begin();
    log_warning("a\033b\377");
    log_info("all is well");
    log_diagnostic(true, "foley.yaml:1:1: no");
    logged_end();

    assert_true(log_entry_after(entry.number, &entry));
    assert_string_equal(entry.text, "a?b?");
    assert_false(entry.is_error);
    assert_true(log_entry_after(entry.number, &entry));
    assert_string_equal(entry.text, "foley.yaml:1:1: no");
    assert_true(entry.is_error);
    assert_false(log_entry_after(entry.number, &entry));
}

TEST(the_oldest_give_way)
{
    logged_begin();
    for (int i = 0; i < LOG_KEPT + 5; i++)
        log_error("%d", i);
    logged_end();

    struct log_entry entry = {0};
    for (int i = 5; i < LOG_KEPT + 5; i++) {
        char wanted[16];
        snprintf(wanted, sizeof wanted, "%d", i);
        assert_true(log_entry_after(entry.number, &entry));
        assert_string_equal(entry.text, wanted);
    }
    assert_false(log_entry_after(entry.number, &entry));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(warnings_and_errors_are_kept_clean_and_in_order),
        cmocka_unit_test(the_oldest_give_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
