#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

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

TEST(a_pipe_that_is_not_read_holds_nothing_up_and_is_told_what_it_lost)
{
    enum { LINES = 2000 };
    static char text[1 << 21];
    int ends[2], real_stderr = dup(STDERR_FILENO);
    assert_int_equal(pipe(ends), 0);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    dup2(ends[1], STDERR_FILENO);
    log_set_patience(0);
    for (int i = 0; i < LINES; i++)
        log_info("%0991d", i);
    ssize_t size = read(ends[0], text, sizeof text);
    log_info("back");
    ssize_t rest = read(ends[0], text, sizeof text - 1);
    log_set_patience(-1);
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr), close(ends[0]), close(ends[1]);

    char wanted[128];
    assert_true(size > 0 && size % 1000 == 0 && rest > 0);
    text[rest] = '\0';
    snprintf(wanted, sizeof wanted,
             "foleyd: warning: the log was not read, and has lost %d lines\nfoleyd: back\n",
             LINES - (int)size / 1000);
    assert_string_equal(text, wanted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(warnings_and_errors_are_kept_clean_and_in_order),
        cmocka_unit_test(the_oldest_give_way),
        cmocka_unit_test(a_pipe_that_is_not_read_holds_nothing_up_and_is_told_what_it_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
