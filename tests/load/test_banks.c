/* What a bank's files may hold, and whose names they may use. */
#include <stdio.h>

#include "base/macros.h"
#include "load/fixture.h"
#include "model/banks.h"

#define FOREST "banks: {forest: forest.yaml}\n"

static void assert_mistake(const char *project, const char *forest, const char *line)
{
    scratch_text("forest.yaml", forest);
    assert_false(load_text(project));
    assert_contains(said, line);
    assert_int_equal(said_count, 1);
}

TEST(a_bank_has_only_events_and_what_they_and_its_map_are_made_of)
{
    static const char *const sections[] = {"buses",    "parameters", "selectors",
                                           "settings", "modulation", "banks"};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        char text[64];
        snprintf(text, sizeof text, "format: 1\n%s: {x: {}}", sections[i]);
        assert_mistake(FOREST, text, "forest.yaml:2:1: ");
        assert_contains(said, "only for the main project");
    }
    assert_mistake(FOREST, "acoustics: {settings: {}}", "forest.yaml:1:13: ");
    assert_mistake("banks: {forest: }", "", "needs at least one file");
    assert_mistake("banks: {forest: {loaded: true}}", "", "include");
    assert_mistake("banks: {forest: frest.yaml}", "", "did you mean \"forest.yaml\"");
}

TEST(nothing_outside_a_bank_can_use_its_names)
{
    static const char forest[] = "{sounds: {chirp: a.wav}, events: {bird: {sound: chirp}}}";
    scratch_text("caves.yaml", "events: {bat: {event: bird}}");
    assert_mistake(FOREST "events: {e: {sound: chirp}}", forest,
                   "foley.yaml:2:21: the sound \"chirp\" belongs to the bank \"forest\"");
    assert_mistake(FOREST "events: {e: {actions: {post: bird}}}", forest, "foley.yaml:2:30: ");
    assert_mistake("banks: {forest: forest.yaml, caves: caves.yaml}", forest, "caves.yaml:1:23: ");
    assert_mistake(FOREST "sounds: {chirp: a.wav}", forest,
                   "forest.yaml:1:11: the main project has the sound \"chirp\" too");
}

TEST(two_banks_may_share_a_file_and_each_has_its_own_of_what_that_defines)
{
    scratch_text("kit.yaml", "sounds: {s: {event: e}}");
    scratch_text("forest.yaml",
                 "{include: kit.yaml, events: {e: {clip: a.wav, pan: 1}, f: {sound: s}}}");
    scratch_text("caves.yaml", "{include: kit.yaml, events: {f: {sound: s}}}");
    load_cleanly(
        "banks: {forest: forest.yaml, caves: caves.yaml}\nevents: {e: {clip: a.wav, pan: -1}}");
    for (int i = 0; i < 2; i++) {
        const struct event_def *f = model_event_in(model, id_of(NAMES_BANK, i ? "forest" : "caves"),
                                                   names_find(&model->names[NAMES_EVENT], "f", 1));
        assert_true(f->root->children[0]->children[0]->pan.low == (i ? 1 : -1));
    }
    assert_int_equal(model_count(model, NAMES_EVENT), 1);
}

TEST(a_cycle_of_posts_through_a_bank_s_event_is_a_mistake)
{
    assert_mistake(FOREST "events: {walk: {actions: {post: step}}, step: a.wav}",
                   "events: {step: {actions: {post: walk}}}", "form a cycle");
}

TEST(the_banks_of_the_start_must_fit_together)
{
    assert_mistake("banks:\n  a: {include: forest.yaml, loaded: true}\n"
                   "  b: {include: forest.yaml, loaded: true}",
                   "acoustics: {zones: {hut: {box: [[0, 0, 0], [1, 2, 1]]}},\n"
                   "  portals: {door: {between: [hut, outside], position: [0, 1, 0.5]}}}",
                   "foley.yaml:3:3: the banks \"a\" and \"b\" both have the zone \"hut\"");
}

TEST(a_bank_s_map_gets_its_warnings_while_it_is_not_loaded)
{
    scratch_text("forest.yaml", "acoustics: {zones: {hut: {box: [[0, 0, 0], [1, 2, 1]]}}}");
    assert_true(load_text(FOREST));
    assert_contains(said, "forest.yaml:1:21: warning: the zone \"hut\" is cut off");
    assert_int_equal(model->acoustics.zone_tree_size, 0);
}

static void count_event(void *count, const struct event_def *event)
{
    (void)event;
    ++*(size_t *)count;
}

static size_t count_added(const struct model *from, const struct model *to)
{
    size_t count = 0;
    model_each_added_event(from, to, count_event, &count);
    return count;
}

TEST(a_small_change_to_a_large_project_makes_a_small_model)
{
    scratch_text("forest.yaml", "events: {bird: a.wav, e7: {sound: s}}");
    add(FOREST "sounds: {s: a.wav}\nevents:\n  user: {sound: s}\n");
    for (int i = 0; i < 3000; i++)
        add("  e%d: {clip: a.wav, pitch: 1}\n", i);
    load_cleanly(built());
    const struct model *first = model_retain(model);
    assert_true(load_again(LOAD_DEFINITION, "sounds: {s: {clip: a.wav, pan: 1}}"));
    assert_true(root_of("user")->children[0]->pan.low == 1);
    assert_in_range(count_added(first, model), 1, 2);
    assert_below(model->storage->arena.size, first->storage->arena.size / 100.);

    struct bank_fault refusal;
    const struct model *loaded =
        banks_set_loaded(model, id_of(NAMES_BANK, "forest"), true, &refusal);
    assert_int_equal(count_added(model, loaded), 2);
    assert_int_equal(model_count(loaded, NAMES_EVENT), 3002);
    assert_true(model_event(loaded, id_of(NAMES_EVENT, "e7"))->root->children[0]->pan.low == 1);
    model_release(loaded);
    model_release(first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(a_bank_has_only_events_and_what_they_and_its_map_are_made_of),
        LOAD_TEST(nothing_outside_a_bank_can_use_its_names),
        LOAD_TEST(two_banks_may_share_a_file_and_each_has_its_own_of_what_that_defines),
        LOAD_TEST(a_cycle_of_posts_through_a_bank_s_event_is_a_mistake),
        LOAD_TEST(the_banks_of_the_start_must_fit_together),
        LOAD_TEST(a_bank_s_map_gets_its_warnings_while_it_is_not_loaded),
        LOAD_TEST(a_small_change_to_a_large_project_makes_a_small_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
