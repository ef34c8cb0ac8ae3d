/* Paths, globs, includes and folder projects. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/macros.h"
#include "load/fixture.h"

static void write_sounds(const char *const *names)
{
    for (; *names; names++)
        write_sound(*names);
}

#define WRITE_SOUNDS(...) write_sounds((const char *const[]){__VA_ARGS__, NULL})

TEST(globs_expand_in_natural_order)
{
    WRITE_SOUNDS("s/x_10.wav", "s/x_2.wav", "s/x_01.wav", "s/X_3.wav", "s/._x_2.wav", "t/x_2.wav",
                 "s/x_9.wav/deeper.wav", "theme [loop].wav");
    load_cleanly("events:\n"
                 "  all: {random: s/*.wav}\n"
                 "  mixed: {layers: [a.wav, 's\\x_?.wav', '?/x_[2-3].wav', 'theme [loop].wav']}\n"
                 "  across: {random: '*/x_2.wav'}");
    assert_string_equal(files_below(root_of("all")), "s/x_01.wav s/x_2.wav s/X_3.wav s/x_10.wav");
    assert_string_equal(files_below(root_of("mixed")),
                        "a.wav s/x_2.wav s/x_2.wav t/x_2.wav theme [loop].wav");
    assert_string_equal(files_below(root_of("across")), "s/x_2.wav t/x_2.wav");
}

TEST(a_file_has_one_name_however_it_is_reached)
{
    WRITE_SOUNDS("game/s/b.wav", "outside.wav");
    add("events: {e: {layers: [s/b.wav, ./s//b.wav, s/../s/b.wav, ../game/s/b.wav, '%s',\n"
        "                      '../g*/s/b.wav', s/../../outside.wav]}}",
        scratch_path("game/s/b.wav"));
    scratch_text("game/foley.yaml", built());
    assert_true(load_path("game"));
    assert_string_equal(files_below(root_of("e")),
                        "s/b.wav s/b.wav s/b.wav s/b.wav s/b.wav s/b.wav ../outside.wav");
    assert_int_equal(model_count(model, NAMES_CLIP), 2);
}

TEST(includes_merge_and_keep_their_own_paths)
{
    WRITE_SOUNDS("[levels]/audio/cave.wav");
    scratch_text("[levels]/cave.yaml", "include: ../buses.yaml\nsettings: {axes: godot}\n"
                                       "events: {cave: {random: [audio/*, ../a.wav], bus: air}}");
    scratch_text("buses.yaml", "include: foley.yaml\nbuses: {air: }");
    load_cleanly(
        "include: ['*.yaml', '*/*.yaml']\nsettings: {seed: 1}\nevents: {e: {event: cave}}");
    assert_string_equal(files_below(root_of("cave")), "[levels]/audio/cave.wav a.wav");
    assert_true(model->settings.seeded && model->settings.axes == AXES_GODOT);

    assert_false(load_text("include: '*/*.yaml'\nsettings: {axes: unity}\nevents: {cave: a.wav}"));
    assert_string_equal(
        said,
        "[levels]/cave.yaml:2:12: duplicate key \"axes\"\n"
        "[levels]/cave.yaml:3:10: \"cave\" is defined twice; the first is at foley.yaml:3:10\n");
}

TEST(an_unreadable_include_is_not_followed_by_its_unknown_names)
{
    scratch_text("levels/buses.yaml", "buses: {air: }");
    assert_false(load_text("include: level/buses.yaml\nevents: {e: {clip: a.wav, bus: air}}"));
    assert_string_equal(said, "foley.yaml:1:10: cannot read \"level/buses.yaml\": No such file or "
                              "directory; did you mean \"levels\"?\n");
}

TEST(pipes_and_folders_are_not_opened)
{
    assert_int_equal(mkfifo(scratch_path("pipe.wav"), 0600), 0);
    assert_false(load_text("include: pipe.wav\nevents: {e: pipe.wav, f: .}"));
    assert_string_equal(said,
                        "foley.yaml:1:10: cannot read \"pipe.wav\": it is not a regular file\n"
                        "foley.yaml:2:13: cannot read \"pipe.wav\": it is not a regular file\n"
                        "foley.yaml:2:26: cannot read \"\": it is a folder\n");
    assert_int_equal(mkfifo(scratch_path("pipe.yaml"), 0600), 0);
    assert_false(load_path("pipe.yaml"));
    assert_contains(said, "not a regular file");
    assert_false(load_path("nowhere.yaml"));
    assert_string_equal(said, "nowhere.yaml: No such file or directory\n");
}

TEST(each_sound_in_a_folder_is_an_event)
{
    WRITE_SOUNDS("f/door.WAV", "f/ui/menu/open.flac", "f/.cache/x.wav", "f/v1.2/hit.ogg");
    scratch_text("f/._door.WAV", "a resource fork");
    scratch_text("f/credits.txt", "not a sound");
    assert_true(load_path("f/"));
    assert_string_equal(said, "");
    assert_int_equal(model_count(model, NAMES_EVENT), 3);
    assert_string_equal(file_of(root_of("door")), "door.WAV");
    assert_string_equal(file_of(root_of("ui/menu/open")), "ui/menu/open.flac");
    assert_int_equal(root_of("v1.2/hit")->clip.loop_end, FIXTURE_FRAMES);
    assert_true(event_of("door")->spatial && event_of("door")->attenuation->max == 100);
    assert_int_equal(model->settings.real_voices, 256);
    assert_near(model->limiter_ceiling, -1, 0);
}

TEST(numbered_siblings_make_a_family)
{
    WRITE_SOUNDS("step_1.wav", "step-2.wav", "step.3.ogg", "step04.wav", "step 5.wav", "lone_1.wav",
                 "hit.wav", "hit1.wav", "hit2.wav", "n/1.wav", "n/2.wav", "n/step_6.wav");
    assert_true(load_path(""));
    assert_int_equal(model_count(model, NAMES_EVENT), 12 + 1);
    assert_int_equal(root_of("step")->kind, NODE_RANDOM);
    assert_int_equal(root_of("step")->child_count, 5);
    assert_string_equal(file_of(root_of("hit")), "hit.wav");
}

TEST(what_a_folder_cannot_play_is_a_warning)
{
    WRITE_SOUNDS("f/c#.wav", "f/door.ogg", "f/door.wav", "f/hit.flac", "f/s1.wav", "f/sub/x.wav");
    scratch_text("f/hit.wav", "this is no audio file");
    scratch_text("f/s2.wav", "");
    assert_int_equal(symlink("..", scratch_path("f/sub/up")), 0);
    assert_int_equal(symlink("self.wav", scratch_path("f/self.wav")), 0);
    assert_true(load_path("f"));
    assert_int_equal(said_count, 6);
    assert_contains(said, "f/c#.wav: warning: left out, as its name holds one of");
    assert_contains(said, "f/door.ogg: warning: left out, as \"door.wav\" is the event \"door\"");
    assert_contains(said, "f/hit.wav: warning: left out: Format not recognised\n");
    assert_contains(said, "f/s2.wav: warning: left out: it is empty\n");
    assert_contains(said, "f/sub/up: warning: left out, as it links to a folder");
    assert_string_equal(file_of(root_of("hit")), "hit.flac");
    assert_int_equal(model_count(model, NAMES_EVENT), 4);
    assert_int_equal(model_count(model, NAMES_CLIP), 4);
}

TEST(folders_that_link_to_each_other_are_walked_once)
{
    enum { COUNT = 14 };
    for (int from = 0; from < COUNT; from++) {
        add("f/%c/x.wav", 'a' + from);
        write_sound(built());
        for (int to = 0; to < COUNT; to++) {
            char target[] = {'.', '.', '/', (char)('a' + to), '\0'};
            add("f/%c/to_%c", 'a' + from, 'a' + to);
            assert_int_equal(symlink(target, scratch_path(built())), 0);
        }
    }
    write_sound("elsewhere/y.wav");
    assert_int_equal(symlink("../elsewhere", scratch_path("f/shared")), 0);
    assert_true(load_path("f"));
    assert_int_equal(model_count(model, NAMES_EVENT), COUNT + 1);
    assert_string_equal(file_of(root_of("n/x")), "n/x.wav");
    assert_string_equal(file_of(root_of("shared/y")), "shared/y.wav");
}

TEST(a_folder_with_no_sounds_is_a_warning)
{
    scratch_text("f/notes.txt", "events:");
    assert_true(load_path("f"));
    assert_string_equal(said, "f: warning: the folder holds no sounds, and no foley.yaml\n");
}

TEST(a_misnamed_project_file_is_pointed_out)
{
    write_sound("f/a.wav");
    scratch_text("f/foley.yml", "events:");
    assert_true(load_path("f"));
    assert_string_equal(
        said, "f/foley.yml: warning: left out, as only foley.yaml is a folder's project file\n");
}

TEST(a_sound_given_as_the_project_is_pointed_out)
{
    write_sound("f/a.wav");
    assert_false(load_path("f/a.wav"));
    assert_string_equal(said,
                        "f/a.wav: this is a sound, not a project; name the folder that holds it\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(globs_expand_in_natural_order),
        LOAD_TEST(a_file_has_one_name_however_it_is_reached),
        LOAD_TEST(includes_merge_and_keep_their_own_paths),
        LOAD_TEST(an_unreadable_include_is_not_followed_by_its_unknown_names),
        LOAD_TEST(pipes_and_folders_are_not_opened),
        LOAD_TEST(each_sound_in_a_folder_is_an_event),
        LOAD_TEST(numbered_siblings_make_a_family),
        LOAD_TEST(what_a_folder_cannot_play_is_a_warning),
        LOAD_TEST(folders_that_link_to_each_other_are_walked_once),
        LOAD_TEST(a_folder_with_no_sounds_is_a_warning),
        LOAD_TEST(a_misnamed_project_file_is_pointed_out),
        LOAD_TEST(a_sound_given_as_the_project_is_pointed_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
