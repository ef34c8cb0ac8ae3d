/* Tests who is served, on which port, and which files. */
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "server/http/browser.h"
#include "server/http/connection/connection.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/text_buffer.h"

#define PROJECT "events: {hum: tone1000.wav}"

/* Starts a copy of the program, which serves the folder beside it, on HTTP's default port. */
static pid_t start_copy(void)
{
    assert_int_equal(run(WORDS("cp", built("foleyd"), scratch_path("foleyd"))), 0);
    scratch_text("console/index.html", "<p>Hello");
    pid_t daemon = process_spawn(WORDS(scratch_path("foleyd"), scratch_text("empty.yaml", "{}"),
                                       "--device", "null", "--port", web_choose_port()),
                                 NULL, scratch_path("daemon.log"));
    assert_eventually(strstr(daemon_log(), "listening"));
    return daemon;
}

TEST(the_startup_message_leads_to_the_console_whose_files_come_whole)
{
    static char script[300001];
    memset(script, ';', sizeof script - 1);
    scratch_text("console/parts/long one.js", script);
    scratch_text("console/empty.css", "");
    pid_t daemon = start_copy();
    assert_contains(daemon_log(), textf("http://127.0.0.1:%s/console/\n", web_port()));

    struct response page = web_get("/console/");
    assert_string_equal(page.body, "<p>Hello");
    assert_contains(page.head, "Content-Type: text/html; charset=utf-8\r\n");
    assert_contains(page.head, "Content-Security-Policy: default-src 'none'; script-src 'self';");
    page = web_get("/console/parts/long%20one.js?fresh");
    assert_contains(page.head, "text/javascript");
    assert_true(strcmp(page.body, script) == 0);
    assert_contains(web_get("/console/empty.css").head,
                    "text/css; charset=utf-8\r\nContent-Length: 0\r");
    assert_contains(web_get("/console").head, "301 Moved Permanently\r\nLocation: /console/\r\n");

    page = web_request("HEAD /console/", "");
    assert_contains(page.head, "Content-Length: 8\r\n");
    assert_string_equal(page.body, "");
    assert_int_equal(web_request("POST /console/", "Content-Length: 0\r\n").status, 405);
    process_signal(daemon, SIGTERM);
    assert_int_equal(process_wait(daemon, PATIENCE), 0);
}

TEST(nothing_else_on_the_disk_is_served)
{
    const char *secret = textf("%s", scratch_text("secret.html", "private"));
    scratch_text("console/local.mk", "private");
    scratch_text("console/folder.js/inner.js", "");
    start_copy();
    const char *paths[] = {"../secret.html",      "%2e%2e/secret.html", "..%2fsecret.html",
                           "x/../../secret.html", "local.mk",           "local.mk%00.html",
                           "folder.js",           "missing.js",         secret};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct response response = web_get(textf("/console/%s", paths[i]));
        if (response.status == 200 || strstr(response.body, "private"))
            fail_msg("%s was served", paths[i]);
    }
}

TEST(a_foreign_host_or_origin_is_refused)
{
    char name[256];
    gethostname(name, sizeof name);
    const struct {
        const char *headers;
        bool is_own;
    } cases[] = {
        {"Host: 127.0.0.1:80\r\n", true},
        {"Host: LocalHost\r\nOrigin: http://localhost\r\n", true},
        {"Host: [::1]:9\r\nOrigin: http://[::1]:9\r\n", true},
        {textf("Host: %s.local:9\r\n", name), true},
        {textf("Host: %s.example\r\n", name), false},
        {"Host: game.example\r\nOrigin: http://game.example\r\n", false},
        {"Host: localhost.game.example\r\n", false},
        {"Host: 127.0.0.1.game.example\r\n", false},
        {"Host: localhost:9@game.example\r\n", false},
        {"Host: 192.0.2.1\r\n", false},
        {"Host: [::1\r\n", false},
        {textf("Host: localhost:%0400d\r\n", 0), false},
        {"Origin: null\r\n", false},
        {"Origin: http://game.example\r\n", false},
        {"Host: localhost:9\r\nOrigin: http://localhost:99\r\n", false},
        {textf("Origin: http://%0400d\r\n", 0), false},
    };
    pid_t daemon = web_start(PROJECT, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int plain = web_request("GET /stop", cases[i].headers).status;
        int upgrade = web_request("GET /", textf(UPGRADE "%s", cases[i].headers)).status;
        if (plain != (cases[i].is_own ? 200 : 403) || upgrade != (cases[i].is_own ? 101 : 403))
            fail_msg("%d and %d for %s", plain, upgrade, cases[i].headers);
    }
    assert_int_equal(web_request("GET /post", UPGRADE).status, 400);
    web_stop(daemon);
}

TEST(it_binds_the_same_addresses_as_udp)
{
    pid_t daemon = web_start(PROJECT, WORDS("--listen", "127.0.0.1", "--listen", "127.0.0.2"));
    web_route("127.0.0.1", "127.0.0.2");
    assert_int_equal(web_get("/stop").status, 200);
    web_route("127.0.0.1", "127.0.0.3");
    assert_int_equal(web_connect(), -1);
    web_stop(daemon);
}

TEST(a_port_in_use_is_a_clear_error_and_off_is_off)
{
    pid_t daemon = web_start(PROJECT, NULL);
    const char *taken = textf("%s", web_port());
    assert_int_equal(run_foleyd(WORDS("--port", web_choose_port(), "--http", taken)), 1);
    assert_contains(complained(),
                    textf("TCP port %s is in use; choose another with --http", taken));
    assert_int_equal(run_foleyd(WORDS("--http", "on")), 2);
    web_stop(daemon);

    daemon = web_start(PROJECT, WORDS("--http", "off"));
    assert_int_equal(web_connect(), -1);
    assert_null(strstr(daemon_log(), "http://"));
    web_stop(daemon);
}

TEST(headers_and_connections_are_bounded_and_the_idle_make_way)
{
    static struct text_buffer cookies;
    pid_t daemon = web_start(PROJECT, NULL);
    buffer_printf(&cookies, "Cookie: %08000d\r\n", 0);
    assert_int_equal(web_request("GET /stop", cookies.text).status, 200);
    buffer_printf(&cookies, "Cookie: %020000d\r\n", 0);
    assert_int_not_equal(web_request("GET /stop", cookies.text).status, 200);

    int websocket = ws_open(), idle[MAX_CONNECTIONS];
    for (size_t i = 0; i < COUNT_OF(idle); i++)
        idle[i] = web_connect();
    assert_int_equal(web_get("/stop").status, 0);
    for (size_t i = 0; i < COUNT_OF(idle); i++)
        assert_int_not_equal(web_read_response(idle[i]).status, 200);
    assert_eventually(web_get("/stop").status == 200);
    assert_string_equal(ws_settle(websocket), "");
    web_stop(daemon);
    assert_string_equal(ws_next(websocket), "");
    close(websocket);
}

TEST(an_offer_of_http_2_is_answered_as_a_plain_request)
{
    const char *offer = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\n"
                        "HTTP2-Settings: AAMAAABkAAIAAAAA\r\n";
    pid_t daemon = web_start(PROJECT, NULL);
    struct response response = web_request("GET /bus/master/mute?VALUE", offer);
    assert_int_equal(response.status, 200);
    assert_string_equal(response.body, "{\"VALUE\":[0]}");
    assert_int_equal(web_request("GET /console/", offer).status, 200);
    assert_int_equal(web_request("GET /", textf("%sOrigin: null\r\n", offer)).status, 403);
    web_stop(daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_startup_message_leads_to_the_console_whose_files_come_whole,
                                  programs_end),
        cmocka_unit_test_teardown(nothing_else_on_the_disk_is_served, programs_end),
        cmocka_unit_test_teardown(a_foreign_host_or_origin_is_refused, programs_end),
        cmocka_unit_test_teardown(it_binds_the_same_addresses_as_udp, programs_end),
        cmocka_unit_test_teardown(a_port_in_use_is_a_clear_error_and_off_is_off, programs_end),
        cmocka_unit_test_teardown(headers_and_connections_are_bounded_and_the_idle_make_way,
                                  programs_end),
        DAEMON_TEST(an_offer_of_http_2_is_answered_as_a_plain_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
