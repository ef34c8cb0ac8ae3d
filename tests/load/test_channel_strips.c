/* Effects and sends, and the order in which buses are rendered. */
#include <math.h>

#include "base/macros.h"
#include "base/random.h"
#include "base/units.h"
#include "dsp/effects/effect.h"
#include "load/fixture.h"

#define EFFECTS(list) "modulation: {controls: {duck: }}\nbuses: {b: {effects: " list "}}"

enum { BUS_COUNT = 7 };

static const struct channel_strip *strip_of(const char *bus)
{
    return &((const struct bus_def *)definition_of(NAMES_BUS, bus))->strip;
}

static uint32_t index_of(const struct effect_def *effect, const char *setting)
{
    uint32_t index = 0;
    while (strcmp(effect_types[effect->type]->settings[index].name, setting) != 0)
        index++;
    return index;
}

static float setting_of(const struct effect_def *effect, const char *setting)
{
    return effect->settings[index_of(effect, setting)];
}

TEST(effects_have_names_settings_and_modulators)
{
    load_cleanly(EFFECTS("[{type: EQ, shape: low_shelf, frequency: 0.2 kHz, gain: -3 dB},\n"
                         " {type: eq, name: air, bypass: true},\n"
                         " {type: compressor, sidechain: master, attack: 5 ms},\n"
                         " {type: delay, dry: -inf, modulate: {Wet: [duck, duck]}}]"));
    const struct effect_def *effects = strip_of("b")->effects;
    assert_int_equal(strip_of("b")->effect_count, 4);
    assert_string_equal(effects[0].name, "eq");
    assert_true(setting_of(&effects[0], "shape") == 1 && setting_of(&effects[0], "gain") == -3);
    assert_true(setting_of(&effects[0], "frequency") == 200 && !effects[0].bypass);
    assert_true(effects[0].sidechain == NO_ID && !effects[0].modulate);
    assert_string_equal(effects[1].name, "air");
    assert_true(effects[1].bypass && setting_of(&effects[1], "frequency") == 1000);
    assert_true(effects[2].sidechain == MASTER_BUS && setting_of(&effects[2], "attack") == 0.005f);
    assert_near(setting_of(&effects[3], "dry"), SILENCE_DB, 0);
    struct routing wet = effects[3].modulate[index_of(&effects[3], "wet")];
    assert_true(wet.count == 1 && wet.modulators[0] == id_of(NAMES_MODULATOR, "duck"));
    assert_int_equal(effects[3].modulate[index_of(&effects[3], "dry")].count, 0);
}

static void assert_takes(const struct effect_type *type, uint32_t index, float value)
{
    add(EFFECTS("{type: %s, %s: %g%s}"), type->name, type->settings[index].name, value,
        type->load ? ", impulse: a.wav" : "");
    load_cleanly(built());
    assert_near(strip_of("b")->effects[0].settings[index], value, 0);
}

/* As a double, 0.1 lies below the float that stands for it. */
TEST(every_setting_takes_both_ends_of_its_range_as_they_are_written)
{
    for (int i = 0; i < EFFECT_TYPE_COUNT; i++) {
        const struct effect_type *type = effect_types[i];
        for (uint32_t j = 0; j < type->setting_count; j++) {
            if (type->settings[j].unit == FOLEYD_UNIT_WORD ||
                type->settings[j].unit == FOLEYD_UNIT_FLAG)
                continue;
            assert_takes(type, j, type->settings[j].min);
            assert_takes(type, j, type->settings[j].max);
        }
    }
}

TEST(an_event_replaces_each_of_its_class_s_keys_whole)
{
    load_cleanly(
        "buses: {hall: , echo: }\n"
        "modulation: {mixes: {talk: }}\n"
        "classes:\n"
        "  radio: {mix: talk, sends: {hall: -6, echo: -inf}, effects: {type: bitcrusher}}\n"
        "events:\n"
        "  heir: {clip: a.wav, class: radio}\n"
        "  near: {clip: a.wav, class: radio, sends: {echo: 3 dB}}\n"
        "  clean: {clip: a.wav, class: radio, effects: [], mix: }\n"
        "  plain: a.wav");
    const struct channel_strip *heir = &event_of("heir")->strip;
    assert_true(heir->effect_count == 1 && heir->send_count == 2);
    assert_true(heir->sends[0].bus == id_of(NAMES_BUS, "hall") && heir->sends[0].level == -6);
    assert_near(heir->sends[1].level, SILENCE_DB, 0);
    assert_int_equal(event_of("heir")->mix, id_of(NAMES_MIX, "talk"));

    const struct channel_strip *near = &event_of("near")->strip;
    assert_true(near->effect_count == 1 && near->send_count == 1 && near->sends[0].level == 3);
    const struct event_def *clean = event_of("clean");
    assert_true(clean->strip.effect_count == 0 && clean->strip.send_count == 2);
    assert_true(clean->mix == NO_ID && event_of("plain")->mix == NO_ID);
}

/* Bus i has its parent and its send among the lower numbers, and any bus for a key. 0 is master. */
struct wiring {
    uint32_t parent, send, key;
};

static const char *bus_name(uint32_t number)
{
    static const char *const names[BUS_COUNT] = {"master", "d", "a", "f", "b", "e", "c"};
    return names[number];
}

static uint32_t place_of(uint32_t number)
{
    uint32_t place = 0;
    while (model->bus_order.ids[place] != id_of(NAMES_BUS, bus_name(number)))
        place++;
    return place;
}

/* Whether `from` is `to`, or must precede it to feed it or to key it in the same block. */
static bool must_precede(const struct wiring *buses, uint32_t from, uint32_t to)
{
    bool must = from == to;
    for (uint32_t next = 0; next < BUS_COUNT && !must; next++) {
        bool feeds = from > 0 && (buses[from].parent == next || buses[from].send == next);
        bool keys = next > 0 && buses[next].key == from && place_of(from) < place_of(next);
        must = (feeds || keys) && must_precede(buses, next, to);
    }
    return must;
}

TEST(a_bus_precedes_those_that_it_feeds_and_where_it_can_those_that_it_keys)
{
    struct random random = {1};
    for (int round = 0; round < 200; round++) {
        struct wiring buses[BUS_COUNT] = {0};
        add("buses:\n");
        for (uint32_t step = 0, first = random_below(&random, BUS_COUNT); step < BUS_COUNT - 1;
             step++) {
            uint32_t i = 1 + (first + step) % (BUS_COUNT - 1);
            buses[i].parent = random_below(&random, i);
            buses[i].send = random_below(&random, i);
            buses[i].key = random_below(&random, BUS_COUNT);
            add("  %s: {parent: %s, sends: {%s: 0}, effects: {type: compressor, sidechain: %s}}\n",
                bus_name(i), bus_name(buses[i].parent), bus_name(buses[i].send),
                bus_name(buses[i].key));
        }
        load_cleanly(built());
        assert_int_equal(place_of(0), BUS_COUNT - 1);
        for (uint32_t i = 1; i < BUS_COUNT; i++) {
            assert_true(place_of(i) < place_of(buses[i].parent));
            assert_true(place_of(i) < place_of(buses[i].send));
            assert_true(place_of(buses[i].key) < place_of(i) ||
                        must_precede(buses, i, buses[i].key));
        }
    }
}

TEST(effects_and_sends_are_checked)
{
    static const struct marked_refusal refusals[] = {
        {EFFECTS("[^reverb]"), "expected an effect, as in {type: chorus}"},
        {EFFECTS("^{gain: 1}"), "the key \"type\" is missing; it is one of eq,"},
        {EFFECTS("{type: ^revreb, decay: 1}"), "did you mean \"reverb\"?"},
        {EFFECTS("{type: eq, gain: ^25}"), "gain must be from -24 to 24 dB, not 25"},
        {EFFECTS("{type: eq, ^decay: 1}"), "unknown key \"decay\""},
        {EFFECTS("{type: eq, ^sidechain: b}"), "is only for a compressor"},
        {EFFECTS("{type: compressor, sidechain: ^mastr}"), "did you mean \"master\"?"},
        {EFFECTS("[{type: eq}, ^{type: eq}]"), "two effects here are named \"eq\""},
        {EFFECTS("{type: eq, name: ^a/b}"), "holds a /"},
        {EFFECTS("{type: eq, modulate: {^shape: duck}}"), "it is no number"},
        {EFFECTS("{type: eq, modulate: {^gian: duck}}"), "did you mean \"gain\"?"},
        {EFFECTS("{type: eq, modulate: {gain: ^dukc}}"), "did you mean \"duck\"?"},
        {"events: {e: {clip: a.wav, effects: {type: ^reverb}}}", "is only for a bus"},
        {"events: {e: {layers: {clip: a.wav, ^sends: {master: 0}}}}", "is only for an event"},
        {"events: {e: {clip: a.wav, mix: ^m}}", "unknown mix \"m\""},
        {"events: {e: {clip: a.wav, sends: ^master}}", "expected buses and levels"},
        {"events: {e: {clip: a.wav, sends: {master: ^13}}}", "a send must be at most 12 dB"},
        {"buses: {a: {sends: {^a: 0}}}", "form a cycle: a -> a"},
        {"buses: {a: {sends: {b: 0}}, b: {parent: ^a}}", "form a cycle: b -> a -> b"},
        {"buses: {master: {sends: {a: 0}}, ^a: }", "form a cycle: a -> master -> a"},
    };
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
}

static bool loads_with(int buses, int effects, int sends)
{
    add("buses:\n");
    for (int bus = 0; bus < buses; bus++) {
        add("  b%d:\n    effects:\n", bus);
        for (int i = 0; i < effects; i++)
            add("      - {type: compressor, name: c%d, sidechain: b0}\n", i);
    }
    add("  sender:\n    sends:\n");
    for (int i = 0; i < sends; i++)
        add("      b%d: 0\n", i);
    return load_text(built());
}

TEST(effects_sends_and_sidechains_have_limits)
{
    assert_true(loads_with(64, MAX_EFFECTS, MAX_SENDS));
    assert_false(loads_with(1, MAX_EFFECTS + 1, 0));
    assert_contains(said, "there are 17 effects here; the most is 16");
    assert_false(loads_with(9, 0, MAX_SENDS + 1));
    assert_contains(said, "there are 9 sends here; the most is 8");
    assert_false(loads_with(65, MAX_EFFECTS, 0));
    assert_contains(said, "more than 1024 sidechains");
    assert_int_equal(said_count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(effects_have_names_settings_and_modulators),
        LOAD_TEST(every_setting_takes_both_ends_of_its_range_as_they_are_written),
        LOAD_TEST(an_event_replaces_each_of_its_class_s_keys_whole),
        LOAD_TEST(a_bus_precedes_those_that_it_feeds_and_where_it_can_those_that_it_keys),
        LOAD_TEST(effects_and_sends_are_checked),
        LOAD_TEST(effects_sends_and_sidechains_have_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
