/* The browser's tests judge what the documents mean. These also run under the sanitizers. */
#include <stdio.h>

#include "server/http/console/data.h"
#include "support/harness.h"
#include "support/test.h"

#define PROJECT                                                                            \
    "parameters: {rpm: {max: 8000}, far: {type: distance}}\n"                              \
    "selectors: {floor: {labels: [dirt, wood]}}\n"                                         \
    "buses: {sfx: {volume: -inf, sends: {hall: -6}, effects: {type: eq}}, hall: }\n"       \
    "modulation: {controls: {duck: {kind: volume, address: a/b}},\n"                       \
    "             mixes: {talk: {stages: {duck: -12}}}}\n"                                 \
    "events: {idle: {bus: sfx, persistent: true, parameters: [rpm, far], actions: {stop: " \
    "idle}}}\n"

static json_t *only(json_t *object, const char *key)
{
    assert_int_equal(json_array_size(json_object_get(object, key)), 1);
    return json_array_get(json_object_get(object, key), 0);
}

static const char *name_of(json_t *object)
{
    return json_string_value(json_object_get(object, "name"));
}

static double initial_of(json_t *object, const char *range)
{
    return json_number_value(json_object_get(json_object_get(object, range), "initial"));
}

TEST(the_project_has_what_can_be_set_with_its_authored_values)
{
    json_t *project = console_data(harness_open(PROJECT, 0)->core.control, "project");
    json_t *bus = json_array_get(json_object_get(project, "buses"), 1);
    assert_string_equal(name_of(bus), "sfx");
    assert_near(initial_of(bus, "volume"), -96, 0);
    assert_near(initial_of(only(bus, "sends"), "range"), -6, 0);
    assert_string_equal(name_of(only(bus, "effects")), "eq");
    assert_string_equal(name_of(only(project, "parameters")), "rpm");
    assert_string_equal(name_of(only(project, "selectors")), "floor");
    assert_string_equal(json_string_value(only(only(project, "events"), "parameters")), "rpm");

    json_t *stage = only(only(project, "mixes"), "stages");
    assert_string_equal(name_of(stage), "a/b");
    assert_near(initial_of(stage, "range"), -12, 0);
    json_decref(project);
}

TEST(the_log_has_refusals)
{
    struct harness *harness = harness_open(PROJECT, 0);
    harness_ask(harness, 1, "/post/idel");
    json_t *log = console_data(harness->core.control, "log");
    json_t *entries = json_object_get(log, "entries");
    json_t *latest = json_array_get(entries, json_array_size(entries) - 1);
    assert_contains(json_string_value(json_object_get(latest, "text")), "/post/idel");
    json_decref(log);
    assert_null(console_data(harness->core.control, "other"));
}

TEST(the_log_says_when_mistakes_are_left_out)
{
    struct harness *harness = harness_open(PROJECT, 0);
    FILE *file = fopen(harness->model->path, "w");
    for (int i = 0; i < 90; i++)
        fprintf(file, "%0200d: 1\n", i);
    fclose(file);
    harness_ask(harness, 1, "/reload");
    json_t *log = console_data(harness->core.control, "log");
    assert_true(json_is_true(json_object_get(log, "areMistakesCut")));
    assert_in_range(json_array_size(json_object_get(log, "mistakes")), 20, 89);
    json_decref(log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_project_has_what_can_be_set_with_its_authored_values),
        cmocka_unit_test(the_log_has_refusals),
        cmocka_unit_test(the_log_says_when_mistakes_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
