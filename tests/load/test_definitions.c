/* Definitions that clients send: what they replace, how long they last, and what they may name. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "load/files/record.h"
#include "load/fixture.h"

static void define(const char *yaml)
{
    load_again(LOAD_DEFINITION, yaml);
    assert_string_equal(said, "");
}

static void load_again_cleanly(enum load_mode mode)
{
    load_again(mode, NULL);
    assert_string_equal(said, "");
}

static void assert_definition_refused(const char *yaml, enum load_fault wanted, const char *start)
{
    assert_false(load_again(LOAD_DEFINITION, yaml));
    if (strncmp(said, start, strlen(start)) != 0 || said_count != 1)
        fail_msg("%.200s\nshould give %s\nbut gave %s", yaml, start, said);
    assert_int_equal(fault, wanted);
}

static bool has(enum name_space space, const char *name)
{
    return model_definition(model, space, names_find(&model->names[space], name, strlen(name)));
}

static void link_to(const char *target, const char *name)
{
    unlink(scratch_path(name));
    assert_int_equal(symlink(target, scratch_path(name)), 0);
}

TEST(a_definition_adds_replaces_whole_and_removes)
{
    load_cleanly("buses: {sfx: {volume: -6}}\n"
                 "events: {hum: {clip: a.wav, volume: -3, bus: sfx}, tick: a.wav}");
    assert_false(model->has_definitions);
    define("events: {hum: {clip: a.wav, pitch: 2}, beep: {event: hum}, tick: null}");
    assert_true(root_of("hum")->volume.low == 0 && root_of("hum")->pitch.low == 2);
    assert_int_equal(event_of("hum")->bus, MASTER_BUS);
    assert_ptr_equal(root_of("beep")->children[0], root_of("hum"));
    assert_true(!has(NAMES_EVENT, "tick") && model->has_definitions);

    define("buses:\n  sfx:\n");
    assert_true(((const struct bus_def *)definition_of(NAMES_BUS, "sfx"))->volume == 0);
    define("buses: {sfx: ~, master: null}");
    assert_true(!has(NAMES_BUS, "sfx") && has(NAMES_BUS, "master"));
}

TEST(an_include_cannot_be_taken_back)
{
    load_cleanly("events: {hum: a.wav}");
    assert_false(load_again(LOAD_DEFINITION, "include: null"));
    assert_contains(said, "an include cannot be taken back; put what comes and goes in a bank");
    assert_true(has(NAMES_EVENT, "hum"));
}

TEST(definitions_last_across_reloads_until_they_are_dropped)
{
    load_cleanly("events: {hum: a.wav, tick: a.wav}");
    define("events: {hum: {clip: a.wav, pitch: 2}, tick: null, beep: a.wav}");
    scratch_text("foley.yaml", "events: {hum: {clip: a.wav, pitch: 5}, tick: a.wav, new: a.wav}");
    load_again_cleanly(LOAD_FROM_DISK);
    assert_true(root_of("hum")->pitch.low == 2 && has(NAMES_EVENT, "new"));
    assert_true(has(NAMES_EVENT, "beep") && !has(NAMES_EVENT, "tick"));
    load_again_cleanly(LOAD_NO_DEFINITIONS);
    assert_true(root_of("hum")->pitch.low == 5 && !model->has_definitions);
    assert_true(!has(NAMES_EVENT, "beep") && has(NAMES_EVENT, "tick"));
}

TEST(sub_sections_settings_and_shared_names_are_replaced_one_by_one)
{
    load_cleanly("settings: {seed: 4, quality: fast, axes: godot}\nparameters: {floor: }\n"
                 "modulation: {mixes: {calm: {attack: 1}, tense: {attack: 2}}}");
    define("settings: {Seed: 9, axes: null}\nselectors: {floor: {labels: [wood]}}\n"
           "parameters: {floor: null}\nmodulation: {mixes: {calm: {attack: 3}}}");
    assert_true(model->settings.seed == 9 && model->settings.fast_resampling);
    assert_int_equal(model->settings.axes, 0);
    assert_int_equal(variable_of("floor")->type, VARIABLE_SELECTOR);
    assert_true(((const struct mix_def *)definition_of(NAMES_MIX, "calm"))->attack == 3);
    assert_true(((const struct mix_def *)definition_of(NAMES_MIX, "tense"))->attack == 2);
}

TEST(a_folder_of_sounds_takes_definitions)
{
    write_sound("f/step1.wav");
    write_sound("f/step2.wav");
    write_sound("f/door.wav");
    assert_true(load_path("f"));
    define("buses: {sfx: }\nevents: {door: {clip: step1.wav, bus: sfx, stream: true}, "
           "step2: null, run: {event: step}}");
    write_sound("f/late.wav");
    define("events: {walk: door.wav}");
    assert_false(has(NAMES_EVENT, "late"));
    load_again_cleanly(LOAD_FROM_DISK);
    assert_true(has(NAMES_EVENT, "late") && !has(NAMES_EVENT, "step2"));
    assert_true(root_of("door")->clip.clip->is_streamed);
    assert_ptr_equal(root_of("door")->clip.clip, root_of("step1")->clip.clip);
    assert_string_equal(files_below(root_of("run")->children[0]), "step1.wav step2.wav");
    load_again_cleanly(LOAD_NO_DEFINITIONS);
    assert_string_equal(file_of(root_of("door")), "door.wav");
    assert_false(root_of("step1")->clip.clip->is_streamed);
}

TEST(a_mistake_is_located_in_the_definition)
{
    load_cleanly("buses: {sfx: }\nevents: {hum: {clip: a.wav, bus: sfx}}");
    assert_definition_refused("events:\n  beep: {clip: a.wav, volum: 1}", FAULT_MISTAKE,
                              "/define:2:23: unknown key \"volum\"; did you mean \"volume\"?");
    assert_definition_refused("events: {hum: }", FAULT_MISTAKE, "/define:1:");
    assert_definition_refused("events: {a: b.wav}", FAULT_MISTAKE,
                              "/define:1:13: there is no file");
    assert_definition_refused("events: [", FAULT_MISTAKE, "/define:2:1: ");
    assert_definition_refused("events: null", FAULT_MISTAKE, "/define:1:9: null removes one name");
    assert_definition_refused("parameters: {p: }\nselectors: {p: {labels: [a]}}", FAULT_MISTAKE,
                              "/define:2:13: \"p\" is defined twice");
    assert_definition_refused("buses: {sfx: null}", FAULT_MISTAKE, "foley.yaml:2:34: unknown bus");
    assert_false(model->has_definitions);
}

TEST(a_definition_takes_the_project_as_it_was_read)
{
    write_sound("s/1.wav");
    scratch_text("parts/a.yaml", "events: {step: {random: ['../s/*.wav']}}");
    load_cleanly("include: ['parts/*.yaml', parts/a.yaml]\nevents: {hum: a.wav}");
    const struct clip *clip = root_of("hum")->clip.clip;
    scratch_text("a.wav", "RIFF");
    write_sound("s/2.wav");
    scratch_text("parts/a.yaml", "events: {ste");
    scratch_text("parts/b.yaml", "events: {early: ../s/1.wav}");
    unlink(scratch_path("foley.yaml"));
    define("events: {all: {random: ['s/*.wav']}}");
    assert_string_equal(files_below(root_of("all")), "s/1.wav s/2.wav");
    load_again_cleanly(LOAD_NO_DEFINITIONS);
    assert_string_equal(files_below(root_of("step")), "s/1.wav");
    assert_true(root_of("hum")->clip.clip == clip && !has(NAMES_EVENT, "early"));
}

TEST(a_file_that_a_definition_includes_is_read_again_on_reload)
{
    load_cleanly("events: {hum: a.wav}");
    scratch_text("levels/1.yaml", "events: {hum: {clip: ../a.wav, pitch: 1}, drip: ../a.wav}");
    define("include: levels/1.yaml");
    define("events: {drip: null}");
    scratch_text("levels/1.yaml", "events: {hum: {clip: ../a.wav, pitch: 2}, drip: ../a.wav}");
    define("events: {beep: a.wav}");
    assert_true(root_of("hum")->pitch.low == 1);
    load_again_cleanly(LOAD_FROM_DISK);
    assert_true(root_of("hum")->pitch.low == 2 && !has(NAMES_EVENT, "drip"));
    define("include: levels/1.yaml");
    assert_true(has(NAMES_EVENT, "drip"));
}

TEST(what_has_been_replaced_or_removed_does_not_pile_up)
{
    load_cleanly("events: {hum: a.wav}");
    for (int i = 0; i < 2000; i++) {
        add("events: {hum: {clip: a.wav, pan: 0.%d}, e%d: a.wav, e%d: null}", i, i + 1, i);
        define(built());
    }
    assert_int_equal(model_count(model, NAMES_EVENT), 2);
    assert_in_range(model->storage->bytes_between, 0, 3 << 20);
    define("buses: {sfx: }");
    assert_in_range(model->record->definitions.count, 3, 4);
}

/* The definition takes about 5 MB, in few values. */
static const char *large_event(const char *name)
{
    add("events:\n  %s:\n    random:\n    - &a ", name);
    for (int i = 0; i < 2000; i++)
        add("./");
    add("a.wav\n");
    for (int i = 0; i < 1300; i++)
        add("    - *a\n");
    return built();
}

TEST(more_than_16_mib_in_force_is_refused)
{
    load_cleanly("");
    const char *const names[] = {"a", "b", "c", "a"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        define(large_event(names[i]));
    assert_definition_refused(large_event("d"), FAULT_LIMIT, "/define: the definitions would");
    define("events: {b: null}");
    define(large_event("d"));
    add("%*s", (16 << 20) + 1, "");
    assert_definition_refused(built(), FAULT_LIMIT, "/define: the definitions would");
}

static void assert_forbidden(const char *path)
{
    static const struct {
        const char *before, *after;
    } forms[] = {{"events: {e: ", "}"}, {"events: {e: {random: [", "]}}"}, {"include: ", ""}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (i == 0 && strchr(path, '*'))
            continue;
        add("%s'%s'%s", forms[i].before, path, forms[i].after);
        assert_definition_refused(built(), FAULT_FORBIDDEN, "/define:1:");
        assert_string_equal(strrchr(said, '"'), "\" leads outside the project's folder\n");
    }
}

TEST(a_definition_learns_nothing_of_what_is_outside)
{
    write_sound("out/there.wav");
    write_sound("project-2/there.wav");
    write_sound("project/own/a.wav");
    scratch_text("project/foley.yaml", "events: {far: ../out/there.wav}");
    link_to("../out", "project/door");
    link_to("../out/there.wav", "project/there.wav");
    link_to("../out/gone.wav", "project/gone.wav");
    link_to("own", "project/near");
    assert_true(load_path("project"));

    static const char *const paths[] = {
        "../out/there.wav",
        "../out/their.wav",
        "../out/*.wav",
        "../none/*.wav",
        "../*/own/a.wav",
        "door/there.wav",
        "door/their.wav",
        "door/*.wav",
        "door/none/*",
        "d*/there.wav",
        "d*/their.wav",
        "d*/*.ogg",
        "there.wav",
        "gone.wav",
        "t*.wav",
        "g*.wav",
        "own/../../out/there.wav",
        "..\\out\\there.wav",
        "../project-2/there.wav",
        "..",
    };
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_forbidden(paths[i]);
    char whole[256];
    snprintf(whole, sizeof whole, "%s", scratch_path("out/there.wav"));
    assert_forbidden(whole);

    add("events: {e: {layers: ['%s', near/a.wav, '../out/../project/own/*', "
        "'../none/../project/own/*']}}",
        scratch_path("project/own/a.wav"));
    define(built());
    assert_int_equal(root_of("e")->child_count, 4);

    scratch_text("project/more.yaml", "events: {e: ../out/there.wav}");
    assert_definition_refused("include: more.yaml", FAULT_FORBIDDEN, "project/more.yaml:1:13: ");
    link_to("../out", "project/near");
    assert_false(load_again(LOAD_FROM_DISK, NULL));
    assert_int_equal(fault, FAULT_FORBIDDEN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(a_definition_adds_replaces_whole_and_removes),
        LOAD_TEST(an_include_cannot_be_taken_back),
        LOAD_TEST(definitions_last_across_reloads_until_they_are_dropped),
        LOAD_TEST(sub_sections_settings_and_shared_names_are_replaced_one_by_one),
        LOAD_TEST(a_folder_of_sounds_takes_definitions),
        LOAD_TEST(a_mistake_is_located_in_the_definition),
        LOAD_TEST(a_definition_takes_the_project_as_it_was_read),
        LOAD_TEST(a_file_that_a_definition_includes_is_read_again_on_reload),
        LOAD_TEST(what_has_been_replaced_or_removed_does_not_pile_up),
        LOAD_TEST(more_than_16_mib_in_force_is_refused),
        LOAD_TEST(a_definition_learns_nothing_of_what_is_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
