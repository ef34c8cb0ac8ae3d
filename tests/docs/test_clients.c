/* Runs the example clients that can run here, one after another, against one daemon. Those that
 * can start a child of their own do that too. */
#include <stdio.h>

#include "base/macros.h"
#include "docs/pages.h"
#include "foleyd/programs.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/text_buffer.h"

static int drives;

static const char *example(const char *name)
{
    return source_path(textf("conf/examples/clients/%s", name));
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static const char *captured(void)
{
    return process_output(scratch_path("capture.txt"));
}

/* The capture holds all that the daemon did, in order. */
static void assert_the_car_drove_past(void)
{
    drives++;
    assert_eventually(occurrences(captured(), "/emitter/car/remove") == drives);
    const char *rest = captured();
    for (int i = 0; i < drives; i++)
        assert_non_null(next_between(&rest, "/emitter/car/post/engine", "\n"));
    static const char *const steps[] = {"position -15.0 0.0 3.0", "param/rpm 2500.0",
                                        "position 15.0 0.0 3.0", "param/rpm 5500.0", "remove"};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        assert_non_null(next_between(&rest, textf(" /emitter/car/%s", steps[i]), "\n"));
    assert_near(daemon_query("/stat/errors"), 0, 0);
    assert_near(daemon_query("/stat/plays"), 0, 0);
}

static void assert_drives(const char *const *command)
{
    assert_int_equal(run(command), 0);
    assert_contains(printed(), "/emitter/car/param/rpm 5500");
    int engine = 2 * drives + 1, line = engine + 1;
    assert_contains(printed(), textf("\n/on/ended ~%d engine stopped\n", engine));
    assert_contains(printed(),
                    textf("\n/on/subtitle ~%d vo/bark/morning What a lovely morning. 1.3", line));
    assert_contains(printed(), textf("\n/on/ended ~%d vo/bark/morning finished\n", line));
    assert_the_car_drove_past();
}

/* The children run beside the other tests. A shell notes the status with which each ends. */
static const char *children[3];
static size_t child_count;

static void start_with_child(const char *name, const char *program, const char *script)
{
    process_spawn(WORDS(program, script, "sh", "-c", "\"$@\"; echo $? >\"$0\"",
                        scratch_text(textf("%s.status", name), ""), built("foleyd"), "--child",
                        "--device=null"),
                  scratch_path(textf("%s.printed", name)), NULL);
    children[child_count++] = name;
}

TEST(the_c_client_drives)
{
    const char *program = textf("%s", scratch_path("drive"));
    assert_int_equal(run(WORDS("cc", "-std=c11", "-Wall", "-Wextra", "-Werror", example("drive.c"),
                               "-o", program)),
                     0);
    start_with_child("c", "env", program);
    assert_drives(WORDS(program, daemon_port()));
}

TEST(the_python_client_drives)
{
    start_with_child("python", "python3", example("drive.py"));
    assert_drives(WORDS("python3", example("drive.py"), daemon_port()));
}

TEST(the_node_client_drives)
{
    start_with_child("node", "node", example("drive.mjs"));
    assert_drives(WORDS("node", example("drive.mjs"), daemon_port()));
}

TEST(the_pd_patch_drives)
{
    const char *start = textf("foleyd-port %s; drive bang", daemon_port());
    pid_t pd = process_spawn(WORDS("pd", "-nogui", "-noaudio", "-nomidi", "-noprefs", "-nrt",
                                   "-stderr", "-open", example("drive.pd"), "-send", start),
                             NULL, scratch_path("pd.log"));
    assert_eventually(strstr(process_output(scratch_path("pd.log")), "morning finished\n"));
    process_kill(pd);
    assert_contains(process_output(scratch_path("pd.log")), "foleyd: emitter car param rpm 5500");
    assert_contains(process_output(scratch_path("pd.log")), "engine stopped\n");
    assert_contains(process_output(scratch_path("pd.log")), "foleyd: on subtitle ");
    assert_contains(process_output(scratch_path("pd.log")), "lovely");
    assert_the_car_drove_past();
}

TEST(each_client_took_a_lease)
{
    assert_eventually(occurrences(daemon_log(), "lease has run out") == drives);
}

TEST(the_clients_drive_with_a_child_too_and_let_it_go)
{
    for (size_t i = 0; i < child_count; i++) {
        assert_eventually(*process_output(scratch_path(textf("%s.status", children[i]))));
        assert_string_equal(process_output(scratch_path(textf("%s.status", children[i]))), "0\n");
        assert_eventually(strstr(process_output(scratch_path(textf("%s.printed", children[i]))),
                                 "/on/ended ~2 vo/bark/morning finished\n"));
    }
}

static int start_daemon(void **state)
{
    (void)state;
    daemon_start(WORDS("--device", "null", "--capture", scratch_path("capture.txt")));
    return 0;
}

int main(void)
{
    static const struct {
        const char *program;
        struct CMUnitTest test;
    } clients[] = {
        {"cc", cmocka_unit_test(the_c_client_drives)},
        {"python3", cmocka_unit_test(the_python_client_drives)},
        {"node", cmocka_unit_test(the_node_client_drives)},
        {"pd", cmocka_unit_test(the_pd_patch_drives)},
    };
    struct CMUnitTest tests[COUNT_OF(clients) + 2];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        if (process_is_installed(clients[i].program))
            tests[count++] = clients[i].test;
        else
            printf("# %s is not installed, so its client is not tried\n", clients[i].program);
    }
    tests[count++] = (struct CMUnitTest)cmocka_unit_test(each_client_took_a_lease);
    tests[count++] =
        (struct CMUnitTest)cmocka_unit_test(the_clients_drive_with_a_child_too_and_let_it_go);
    return _cmocka_run_group_tests("clients", tests, count, start_daemon, programs_end);
}
