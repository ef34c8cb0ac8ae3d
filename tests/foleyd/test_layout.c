/* Tests the shape of a layout's file, and what its widgets do to the control side. */
#include <stdlib.h>
#include <zlib.h>

#include "foleyd/layout/layout.h"
#include "foleyd/layout/tosc.h"
#include "foleyd/programs.h"
#include "foleyd/tablet.h"
#include "support/process.h"
#include "support/scratch.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `node` is declared */
#define EACH_NODE(node, first) for (struct element *node = (first); node; node = node->next_node)

enum { GAME = 1 };

static const char project[] =
    "parameters:\n"
    "  car/rpm: {min: 0, max: 8000, initial: 800}\n"
    "  gear: {labels: [low, mid, high], initial: mid}\n"
    "  fixed: {min: 0, max: 1, read_only: true}\n"
    "selectors:\n"
    "  floor: {labels: [dirt, wood, '0'], label: dirt}\n"
    "  mood: {labels: [calm, '<b>&amp;']}\n"
    "buses: {sfx: {volume: -12}, music: {mute: true}, 'R&B <live>': {volume: -3}}\n"
    "modulation:\n"
    "  kinds: {amount: {type: additive, min: 0, max: 10}}\n"
    "  controls: {duck: {kind: volume}, fx/murk: {kind: lowpass}, bend: {kind: pitch},\n"
    "             wet: {kind: amount}}\n"
    "  mixes:\n"
    "    talk: {stages: {duck: -12, fx/murk: 600}}\n"
    "    options: {active: true, stages: {wet: 2}}\n"
    "events:\n"
    "  hum: {clip: tone1000.wav, loop: true, bus: sfx}\n"
    "  ui/it's \"<é>\" & co: {clip: tone1000.wav, volume: -20}\n";

static struct harness *harness;

static struct element *open_layout_of(const char *text)
{
    harness = harness_open(text, .rate = 48000, .holds_jobs = true);
    harness->does_jobs = true;
    assert_true(layout_write(harness->model, scratch_path("out.tosc")));
    return tablet_open(scratch_path("out.tosc"));
}

static struct element *at(const char *address)
{
    return widget_at(address, NULL, 0);
}

static double position(const struct element *node)
{
    return strtod(shown(node), NULL);
}

static bool is(const struct element *node, const char *type)
{
    return strcmp(node->type, type) == 0;
}

static bool is_touchable(const struct element *node)
{
    return !is(node, "PAGER") && strcmp(property(node, "interactive")->text, "1") == 0;
}

/* Subscribes the surface as --feedback does. */
static void send_feedback_to(struct client surface)
{
    assert_null(control_add_feedback(harness->core.control, &surface, "/fader//*"));
    assert_null(control_add_feedback(harness->core.control, &surface, "/fader/bus/*/meter"));
    tablet_listen(harness, 0.1);
}

/* Returns what the game is told when it asks. */
static double true_position(const char *address)
{
    const char *reply = harness_ask(harness, GAME, textf("\"%s\"", address));
    assert_contains(reply, address);
    return strtod(reply + strlen(address), NULL);
}

static void game_says(const char *line)
{
    harness_send(harness, GAME, line);
    tablet_listen(harness, 0.15);
}

TEST(widgets_start_where_the_project_puts_them)
{
    struct element *root = open_layout_of(project);
    assert_near(position(at("/fader/bus/sfx/volume")), 0.5012, 1e-4);
    assert_near(position(at("/fader/param/car/rpm")), 0.1, 1e-6);
    assert_string_equal(shown(at("/fader/selector/floor")), "dirt");
    assert_null(at("/fader/param/fixed"));

    int compared = 0;
    EACH_NODE(node, root) {
        struct element *message = child(child(node, "messages"), "osc");
        if (!message || strcmp(child(message, "receive")->text, "1") != 0 || is(node, "LABEL"))
            continue;
        const char *address = child(child(message, "path")->first, "value")->text;
        assert_near(position(node), true_position(address), 1e-5);
        compared++;
    }
    assert_int_equal(compared, 1 + 4 * 5 + 4 + 2 + 2 + 3);
}

TEST(every_widget_is_taken_and_each_fader_reads_back)
{
    int faders = 0, buttons = 0;
    EACH_NODE(node, open_layout_of(project)) {
        if (is_touchable(node) && is(node, "FADER")) {
            tablet_move(harness, node, 0.5);
            assert_near(true_position(property(node, "name")->text), 0.5, 1e-4);
            faders++;
        } else if (is_touchable(node)) {
            tablet_tap(harness, node);
            tablet_listen(harness, 0.03);
            buttons++;
        }
    }
    assert_int_equal(faders, 4 + 4 + 2 + 3);
    assert_int_equal(buttons, 5 + 4 * 2 + 4 + 2 + 5 + 2 * 2 + 3);
}

TEST(buttons_do_what_they_say)
{
    open_layout_of(project);
    tablet_tap(harness, at("/post/hum"));
    tablet_tap(harness, at("/post/ui/it's \"<é>\" & co"));
    assert_string_equal(harness_ask(harness, GAME, "/stat/plays"), "/stat/plays 2");
    tablet_tap(harness, at("/stop/hum"));
    assert_string_equal(harness_ask(harness, GAME, "/stat/plays"), "/stat/plays 1");
    tablet_move(harness, at("/fader/bus/R&B <live>/solo"), 1);
    assert_contains(harness_ask(harness, GAME, "\"/bus/R&B <live>/solo\""), "solo 1");
    tablet_move(harness, at("/fader/mix/talk/active"), 1);
    assert_string_equal(harness_ask(harness, GAME, "/mix/talk/active"), "/mix/talk/active 1");

    tablet_tap(harness, widget_at("/fader/selector/mood", "<b>&amp;", 0));
    tablet_tap(harness, widget_at("/fader/selector/floor", "0", 0));
    assert_string_equal(harness_ask(harness, GAME, "/selector/floor"), "/selector/floor 0");
    assert_string_equal(shown(at("/fader/selector/floor")), "0");
    assert_string_equal(shown(at("/fader/selector/mood")), "<b>&amp;");
}

static void change_one_of_each(void)
{
    static const char *const lines[] = {
        "/bus/sfx/volume -24",  "/bus/music/mute 0",   "/bus/sfx/solo 1",
        "/control/fx/murk 20",  "/param/car/rpm 6000", "/param/gear high",
        "/selector/floor wood", "/mix/talk/activate",  "/mix/options/stage/wet 7",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        game_says(lines[i]);
}

static void assert_changes_are_shown(void)
{
    assert_near(position(at("/fader/bus/sfx/volume")), 0.2512, 1e-4);
    assert_near(position(at("/fader/bus/music/mute")), 0, 0);
    assert_near(position(at("/fader/bus/sfx/solo")), 1, 0);
    assert_near(position(at("/fader/control/fx/murk")), 0, 1e-6);
    assert_near(position(at("/fader/param/car/rpm")), 0.75, 1e-6);
    assert_near(position(at("/fader/param/gear")), 1, 0);
    assert_string_equal(shown(at("/fader/selector/floor")), "wood");
    assert_near(position(at("/fader/mix/talk/active")), 1, 0);
    assert_near(position(at("/fader/mix/options/stage/wet")), 0.7, 1e-6);
}

TEST(refresh_brings_every_value_to_a_layout_that_is_opened_late)
{
    enum { OTHER_TABLET = 9001, SUBSCRIBER = 2 };
    open_layout_of(project);
    send_feedback_to((struct client){.port = TABLET_RECEIVER});
    send_feedback_to((struct client){.host = {1}, .port = OTHER_TABLET});
    harness_send(harness, SUBSCRIBER, "/subscribe /bus/sfx/volume");
    change_one_of_each();

    harness->result = result_create(harness->options.rate, harness->options.channels);
    tablet_open(scratch_path("out.tosc"));
    tablet_listen(harness, 0.1);
    assert_near(position(at("/fader/param/car/rpm")), 0.1, 1e-6);
    tablet_tap(harness, at("/refresh"));
    assert_changes_are_shown();
    /* The value is sent once, and to nobody else. */
    assert_sent(harness->result, "/fader/param/car/rpm", "0.75");
    assert_sent(harness->result, "/bus/sfx/volume", "");

    harness_send(harness, SUBSCRIBER, "/refresh");
    tablet_listen(harness, 0.1);
    assert_sent(harness->result, "/bus/sfx/volume", "-24");
}

TEST(the_footer_saves_reverts_and_switches_to_headphones)
{
    open_layout_of(project);
    harness_ask(harness, GAME, "/bus/sfx/volume -6");
    tablet_tap(harness, at("/save"));
    harness_run_to(harness, 0.2);
    harness_ask(harness, GAME, "/bus/sfx/volume -20");
    tablet_tap(harness, at("/revert"));
    harness_run_to(harness, 0.4);
    assert_sent(harness->result, "/done", "/save 1 | /revert 1");
    assert_string_equal(harness_ask(harness, GAME, "/bus/sfx/volume"), "/bus/sfx/volume -6");
    assert_true(is(at("/fader/headphones"), "BUTTON"));
}

TEST(changes_land_on_the_widgets)
{
    open_layout_of(project);
    send_feedback_to((struct client){.port = TABLET_RECEIVER});
    change_one_of_each();
    assert_changes_are_shown();
    tablet_tap(harness, at("/clear/param/car/rpm"));
    assert_near(position(at("/fader/param/car/rpm")), 0.1, 1e-6);
    tablet_tap(harness, at("/clear/control/fx/murk"));
    assert_near(position(at("/fader/control/fx/murk")), 1, 1e-6);
    tablet_tap(harness, at("/mix/options/reset"));
    assert_near(position(at("/fader/mix/options/stage/wet")), 0.2, 1e-6);
}

TEST(meters_show_the_peak_and_the_rms)
{
    open_layout_of(project);
    send_feedback_to((struct client){.port = TABLET_RECEIVER});
    game_says("/post/hum");
    tablet_listen(harness, 0.2);
    double peak_bar = position(widget_at("/fader/bus/master/meter", NULL, 0));
    double rms_bar = position(widget_at("/fader/bus/master/meter", NULL, 1));
    assert_near(peak_bar * peak_bar, CLIP_PEAK * peak(harness->result, 0.3, 0.4), 1e-3);
    assert_near(40 * log10(peak_bar / rms_bar), 3.01, 0.05);
    assert_near(position(at("/fader/bus/music/meter")), 0, 0);
}

static struct frame frame_of(const struct element *node)
{
    int sides[4] = {0}, count = 0;
    for (const struct element *side = property(node, "frame")->first; side && count < 4;
         side = side->next)
        sides[count++] = (int)strtol(side->text, NULL, 10);
    return (struct frame){sides[0], sides[1], sides[2], sides[3]};
}

static bool overlap(struct frame a, struct frame b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static void assert_fits_a_finger(const struct element *node)
{
    struct frame frame = frame_of(node), room = frame_of(node->parent->parent);
    assert_true(frame.x >= 0 && frame.x + frame.width <= room.width);
    assert_true(frame.y >= 0 && frame.y + frame.height <= room.height);
    if (!is_touchable(node))
        return;
    assert_true(frame.width >= 44 && frame.height >= 44);
    for (const struct element *other = node->next; other; other = other->next)
        assert_false(is_touchable(other) && overlap(frame, frame_of(other)));
}

static void assert_tabs_differ(const struct element *pager)
{
    int tabs = 0;
    for (const struct element *page = child(pager, "children")->first; page; page = page->next) {
        if (page->next)
            assert_string_not_equal(property(page, "tabLabel")->text,
                                    property(page->next, "tabLabel")->text);
        tabs++;
    }
    assert_in_range(tabs, 1, 8);
}

TEST(a_large_project_spills_over_pages_and_loses_nothing)
{
    enum { EVENTS = 500, BUSES = 70 };
    static struct text_buffer text;
    buffer_printf(&text, "buses:\n");
    for (int i = 0; i < BUSES; i++)
        buffer_printf(&text, "  bus%d: {}\n", i);
    buffer_printf(&text, "events:\n");
    for (int i = EVENTS; i-- > 0;)
        buffer_printf(&text, "  sounds/weapons/rifle_%03d: {clip: tone1000.wav, loop: true}\n", i);

    int events = 0;
    const char *id = "";
    EACH_NODE(node, open_layout_of(text.text)->next_node) {
        assert_true(strcmp(node->id, id) > 0);
        id = node->id;
        assert_fits_a_finger(node);
        if (is(node, "PAGER"))
            assert_tabs_differ(node);
        events +=
            strcmp(property(node, "name")->text, textf("sounds/weapons/rifle_%03d", events)) == 0 &&
            is(node, "BUTTON");
    }
    assert_int_equal(events, EVENTS);
    for (int i = 0; i < BUSES; i++)
        assert_non_null(at(textf("/fader/bus/bus%d/volume", i)));
    EACH_NODE(node, open_layout_of(project)->next_node)
        assert_fits_a_finger(node);
}

static const char *tags_under(const struct element *element)
{
    const char *tags = element->tag;
    for (const struct element *each = element->first; each; each = each->next)
        tags = textf("%s %s", tags, each->tag);
    return tags;
}

TEST(the_parts_are_in_the_order_that_the_app_saves)
{
    struct element *root = open_layout_of(project), *fader = at("/fader/bus/sfx/volume");
    struct element *osc = child(fader, "messages")->first;
    assert_string_equal(tags_under(root->parent), "lexml node");
    assert_string_equal(tags_under(root), "node properties values children");
    assert_string_equal(tags_under(fader), "node properties values messages");
    assert_string_equal(tags_under(child(fader, "values")->first),
                        "value key locked lockedDefaultCurrent default defaultPull");
    assert_string_equal(tags_under(osc),
                        "osc enabled send receive feedback connections triggers path arguments");
    assert_string_equal(tags_under(child(osc, "path")->first),
                        "partial type conversion value scaleMin scaleMax");
    assert_string_equal(
        tags_under(child(widget_at("/fader/selector/floor", "wood", 0), "messages")->last),
        "local enabled triggers type conversion value scaleMin scaleMax dstType dstVar dstID");
}

TEST(any_text_stays_text)
{
    FILE *file = fopen(scratch_path("text.xml"), "w");
    struct tosc tosc;
    tosc_begin(&tosc, file);
    tosc_add(&tosc, &(struct tosc_node){.type = "BOX", .name = "]]></value>&]]]>\xef\xbf\xbf<"});
    tosc_end(&tosc);
    fclose(file);
    const char *xml = process_output(scratch_path("text.xml"));
    Bytef packed[4096];
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, (const Bytef *)xml, strlen(xml)), Z_OK);
    assert_string_equal(
        property(tablet_open(scratch_bytes("text.tosc", packed, size)), "name")->text,
        "]]></value>&]]]>?<");
}

TEST(the_command_gives_the_same_bytes_each_time)
{
    const char *one = textf("%s", scratch_path("1.tosc")),
               *two = textf("%s", scratch_path("2.tosc"));
    assert_int_equal(run_foleyd(WORDS("layout", built("demo"), "-o", one)), 0);
    assert_int_equal(run_foleyd(WORDS("layout", built("demo"), "-o", two)), 0);
    assert_int_equal(run(WORDS("cmp", one, two)), 0);
    tablet_open(one);
    assert_non_null(at("/post/menu/open"));
}

TEST(the_command_says_why_it_fails)
{
    assert_int_equal(run_foleyd(WORDS("layout", built("demo"))), 2);
    assert_contains(complained(), "usage: foleyd layout PROJECT -o OUT.tosc");
    assert_int_equal(run_foleyd(WORDS("layout", built("demo"), "-o", "/dev/full")), 1);
    assert_contains(complained(), "cannot write /dev/full: No space left");

    const char *earlier = scratch_text("kept.tosc", "earlier");
    assert_int_equal(
        run_foleyd(WORDS("layout", scratch_text("bad.yaml", "evnts: {}"), "-o", earlier)), 1);
    assert_contains(complained(), "evnts");
    assert_string_equal(process_output(earlier), "earlier");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(widgets_start_where_the_project_puts_them),
        cmocka_unit_test(every_widget_is_taken_and_each_fader_reads_back),
        cmocka_unit_test(buttons_do_what_they_say),
        cmocka_unit_test(refresh_brings_every_value_to_a_layout_that_is_opened_late),
        cmocka_unit_test(the_footer_saves_reverts_and_switches_to_headphones),
        cmocka_unit_test(changes_land_on_the_widgets),
        cmocka_unit_test(meters_show_the_peak_and_the_rms),
        cmocka_unit_test(a_large_project_spills_over_pages_and_loses_nothing),
        cmocka_unit_test(the_parts_are_in_the_order_that_the_app_saves),
        cmocka_unit_test(any_text_stays_text),
        cmocka_unit_test(the_command_gives_the_same_bytes_each_time),
        cmocka_unit_test(the_command_says_why_it_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
