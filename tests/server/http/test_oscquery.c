/* Tests the address tree as OSCQuery. */
#include <stdlib.h>
#include <unistd.h>

#include "server/http/browser.h"
#include "support/process.h"
#include "support/test.h"
#include "support/text_buffer.h"

#define PROJECT                                                              \
    "settings: {voices: {real: 4, virtual: 10000}}\n"                        \
    "parameters: {car/rpm: {max: 8000}, fixed: {max: 2, read_only: true}}\n" \
    "selectors: {floor: {labels: [wood, 'sn\"ow']}}\n"                       \
    "buses: {sfx: {volume: -3}}\n"                                           \
    "modulation:\n"                                                          \
    "  controls: {duck: {kind: volume}, other: {kind: volume}}\n"            \
    "  mixes: {talk: {stages: {duck: -12}}}\n"                               \
    "events:\n"                                                              \
    "  hum: {clip: tone1000.wav, loop: true}\n"                              \
    "  ui/café: tone1000.wav\n"

/* Returns NULL if there is no such node. */
static json_t *below(json_t *node, const char *path)
{
    for (size_t length = 0; *path; path += length) {
        length = strcspn(++path, "/");
        node = json_object_getn(json_object_get(node, "CONTENTS"), path, length);
    }
    return node;
}

static size_t children_of(json_t *node, const char *path)
{
    return json_object_size(json_object_get(below(node, path), "CONTENTS"));
}

/* Returns the text with " for each '. The result lasts until the next call. */
static const char *quoted(const char *json)
{
    static char text[1024];
    snprintf(text, sizeof text, "%s", json);
    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';
    return text;
}

#define assert_body(path, json) assert_string_equal(web_get(path).body, quoted(json))

TEST(a_node_tells_its_type_range_unit_and_present_value)
{
    pid_t daemon = web_start(PROJECT, NULL);
    assert_body(
        "/bus/sfx/volume",
        "{'FULL_PATH':'/bus/sfx/volume','ACCESS':3,'DESCRIPTION':'volume: Its volume in dB',"
        "'TYPE':'f','VALUE':[-3.0],'RANGE':[{'MIN':-96.0,'MAX':12.0}],'CLIPMODE':['both'],"
        "'UNIT':['gain.db']}");
    assert_body("/post/ui/caf%C3%A9/", "{'FULL_PATH':'/post/ui/café','ACCESS':2,"
                                       "'DESCRIPTION':'café: Play an event','TYPE':'I'}");
    assert_int_equal(run_foleyctl(WORDS("/param/car/rpm", "0.1")), 0);
    assert_body("/param/car/rpm?VALUE", "{'VALUE':[0.1]}");
    assert_body("/param/fixed?ACCESS", "{'ACCESS':1}");
    assert_body("/selector/floor?RANGE", "{'RANGE':[{'VALS':['wood','sn\\'ow']}]}");
    assert_body("/listener/0/up?VALUE", "{'VALUE':[0.0,1.0,0.0]}");
    assert_body("/stat/events?VALUE", "{'VALUE':[2]}");
    assert_body("/mix/talk/stage/duck?VALUE", "{'VALUE':[-12.0]}");
    assert_body("/bus?RANGE", "{}");
    assert_contains(web_get("/?HOST_INFO").body, textf("\"OSC_PORT\":%s,", daemon_port()));
    web_stop(daemon);
}

TEST(what_cannot_be_answered_has_its_status_and_changes_nothing)
{
    const struct {
        const char *path;
        int status;
    } cases[] = {
        {"/bus/none", 404},
        {"/post/ui/cafe%CC%81", 200},
        {"/bus/sfx/volume/more", 404},
        {"/bus/*", 404},
        {"/bus/%ff", 404},
        {"/emitter/none/position", 404},
        {"/play/none/state", 404},
        {"/mix/talk/stage/other", 404},
        {"/mix/talk/save/x", 404},
        {"/clear/param/fixed", 404},
        {textf("/%02000d", 0), 404},
        {"/bus?COLOUR", 400},
        {"/bus?COLOUR=1", 400},
        {"/bus?VALUE=1&TYPE=1", 400},
        {"/bus?VALUE=", 204},
        {"/?HOST_INFO=1", 200},
        {textf("/?%0100d", 0), 400},
        {"/bus?VALUE", 204},
        {"/post/hum?VALUE", 204},
        {"/voices?VALUE", 204},
        {"/quit", 200},
        {"/", 200},
    };
    pid_t daemon = web_start(PROJECT, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int status = web_get(cases[i].path).status;
        if (status != cases[i].status)
            fail_msg("%d for %s", status, cases[i].path);
    }
    assert_near(daemon_query("/stat/plays") + daemon_query("/stat/emitters"), 0, 0);
    assert_near(daemon_query("/stat/errors"), 0, 0);
    web_stop(daemon);
}

TEST(addresses_of_plays_and_emitters_are_listed_while_few_or_picked)
{
    static struct text_buffer project;
    buffer_printf(&project, PROJECT);
    for (int i = 0; i < 9998; i++)
        buffer_printf(&project, "  e%d: tone1000.wav\n", i);
    pid_t daemon = web_start(project.text, NULL);
    int socket = ws_open();
    ws_say(socket, WORDS("/emitter/hero/param/car/rpm", "50"));
    ws_say(socket, WORDS("/play/bed/post/hum"));
    ws_settle(socket);
    json_t *root = web_json("/");
    assert_int_equal(children_of(root, "/post"), 10000);
    assert_non_null(json_object_get(below(root, "/emitter/hero/param/car/rpm"), "VALUE"));
    assert_non_null(below(root, "/play/bed/volume"));
    assert_null(below(root, "/emitter/hero/post"));
    assert_int_equal(children_of(web_json("/emitter/hero"), "/post"), 10000);

    for (int i = 0; i < 300; i++)
        ws_say(socket, WORDS("/post/hum"));
    ws_settle(socket);
    assert_null(below(web_json("/"), "/play"));
    assert_int_equal(children_of(web_json("/play"), ""), 0);
    assert_body("/play/bed/volume?VALUE", "{'VALUE':[0.0]}");
    close(socket);
    web_stop(daemon);
}

TEST(many_may_ask_at_once_and_some_may_leave_early)
{
    pid_t daemon = web_start(PROJECT, NULL);
    int sockets[40];
    for (size_t i = 0; i < COUNT_OF(sockets); i++) {
        sockets[i] = web_send_request("GET /", "");
        close(web_send_request("GET /", ""));
    }
    for (size_t i = 0; i < COUNT_OF(sockets); i++)
        assert_contains(web_read_response(sockets[i]).body, "\"VALUE\":[-12.0]");
    int unanswered = web_send_request("GET /", "");
    web_stop(daemon);
    close(unanswered);
}

TEST(listen_follows_a_value_until_ignore)
{
    pid_t daemon = web_start(PROJECT, NULL);
    int socket = ws_open();
    ws_send_text(socket, "{\"COMMAND\": \"LISTEN\", \"DATA\": \"/bus/sfx/mute\"}");
    ws_send_text(socket, "{\"COMMAND\": \"LISTEN\", \"DATA\": \"/param/car/rpm\"}");
    ws_send_text(socket, "{\"COMMAND\": \"LISTEN\", \"DATA\": \"/post/hum\"}");
    ws_send_text(socket, "{\"COMMAND\": \"IGNORE\", \"DATA\": \"/bus/sfx/mute\"}");
    assert_string_equal(ws_settle(socket), "/bus/sfx/mute 0|/param/car/rpm 0.0|");
    assert_int_equal(run_foleyctl(WORDS("/bus/sfx/mute", "1")), 0);
    assert_int_equal(run_foleyctl(WORDS("/param/car/rpm", "5")), 0);
    assert_string_equal(ws_next(socket), "/param/car/rpm 5.0");

    const char *wrong[] = {"", "/post/hum", "[]", "{\"COMMAND\": \"LISTEN\"}",
                           "{\"COMMAND\": \"SHOUT\", \"DATA\": \"/\"}"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        ws_send_text(socket, wrong[i]);
        assert_contains(ws_next(socket), "/error \"malformed\"");
    }
    assert_string_equal(ws_settle(socket), "");
    close(socket);
    web_stop(daemon);
}

TEST(a_reload_is_announced_to_all_but_those_who_speak_only_osc)
{
    pid_t daemon = web_start(PROJECT, NULL);
    int silent = ws_open(), plain = ws_open();
    ws_say(plain, WORDS("/define", "events: {fresh: tone1000.wav}"));
    assert_string_equal(ws_settle(plain), "/done \"/define\" 3|");
    assert_string_equal(ws_next(silent), "{\"COMMAND\":\"PATH_CHANGED\",\"DATA\":\"/\"}");
    assert_int_equal(web_get("/post/fresh").status, 200);
    assert_string_equal(ws_settle(plain), "");
    close(silent);
    close(plain);
    web_stop(daemon);
}

TEST(a_client_library_reads_the_tree)
{
    pid_t daemon = web_start(PROJECT, NULL);
    const char *source = getenv("FOLEYD_SOURCE");
    const char *script = textf("%s/tests/server/http/client.cjs", source ? source : "..");
    assert_int_equal(run(WORDS("env", textf("NODE_PATH=%s", built("node_modules")), "no_proxy=*",
                               "node", script, web_port(), "/bus/sfx/volume", "/selector/floor",
                               "/post/ui/café", "/stat/events")),
                     0);
    assert_string_equal(
        printed(),
        textf(
            "foleyd UDP %s\n%s", daemon_port(),
            quoted(
                "/bus/sfx/volume 3 "
                "[{'type':'f','range':{'min':-96,'max':12},'clipmode':'both','value':-3}]\n"
                "/selector/floor 3 [{'type':'s','range':{'vals':['wood','sn\\'ow']},'value':''}]\n"
                "/post/ui/café 2 [{'type':'I'}]\n"
                "/stat/events 1 [{'type':'i','value':2}]\n")));
    web_stop(daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_node_tells_its_type_range_unit_and_present_value, programs_end),
        cmocka_unit_test_teardown(what_cannot_be_answered_has_its_status_and_changes_nothing,
                                  programs_end),
        cmocka_unit_test_teardown(addresses_of_plays_and_emitters_are_listed_while_few_or_picked,
                                  programs_end),
        cmocka_unit_test_teardown(many_may_ask_at_once_and_some_may_leave_early, programs_end),
        cmocka_unit_test_teardown(listen_follows_a_value_until_ignore, programs_end),
        cmocka_unit_test_teardown(a_reload_is_announced_to_all_but_those_who_speak_only_osc,
                                  programs_end),
        cmocka_unit_test_teardown(a_client_library_reads_the_tree, programs_end),
    };
    bool has_library =
        process_is_installed("node") && access(built("node_modules/oscquery"), R_OK) == 0;
    return _cmocka_run_group_tests("tests", tests, COUNT_OF(tests) - !has_library, NULL, NULL);
}
