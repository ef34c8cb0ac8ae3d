/* Which files a glob of sounds takes, and names whose accents are saved in another form. */
#include <sndfile.h>
#include <stdio.h>
#include <unistd.h>

#include "base/utf8.h"
#include "load/files/audio_names.h"
#include "load/fixture.h"

/* One letter with two accents: composed, decomposed, and half composed. */
#define NFC "vi\u1EC7t"
#define NFD "vie\u0323\u0302t"
#define MIXED "vi\u1EB9\u0302t"

static bool reads(const char *name)
{
    const char *path = scratch_path(name);
    return names_find(&dependencies.paths, path, strlen(path)) != NO_ID;
}

TEST(a_glob_of_sounds_takes_only_audio_unless_its_extension_is_written)
{
    write_sound("s/x.1.wav");
    write_sound("s/x.2.WAV");
    write_sound("s/x.3.Sf");
    write_sound("s/x.4.bytes");
    write_sound("s/x_5");
    scratch_text("s/x.1.wav.meta", "guid: 1");
    load_cleanly("events: {all: {layers: s/*}, dot: {layers: s/x.*}, own: {layers: s/*.bytes},\n"
                 "         named: {layers: s/x_5}}");
    assert_string_equal(files_below(root_of("all")), "s/x.1.wav s/x.2.WAV s/x.3.Sf");
    assert_string_equal(files_below(root_of("dot")), "s/x.1.wav s/x.2.WAV s/x.3.Sf");
    assert_string_equal(files_below(root_of("own")), "s/x.4.bytes");
    assert_string_equal(files_below(root_of("named")), "s/x_5");
    assert_false(load_text("events: {e: {layers: 's/x[._]5'}}"));
    assert_contains(said, "no file matches \"s/x[._]5\" and has an audio extension");
}

TEST(a_glob_of_includes_takes_any_file)
{
    scratch_text("parts/one", "events: {one: ../a.wav}");
    load_cleanly("include: parts/*");
    assert_non_null(event_of("one"));
}

TEST(every_format_of_libsndfile_has_an_audio_extension)
{
    int count = 0;
    sf_command(NULL, SFC_GET_FORMAT_MAJOR_COUNT, &count, sizeof count);
    assert_true(count > 20);
    for (int i = 0; i < count; i++) {
        SF_FORMAT_INFO format = {.format = i};
        sf_command(NULL, SFC_GET_FORMAT_MAJOR, &format, sizeof format);
        char name[32];
        snprintf(name, sizeof name, "x.%s", format.extension);
        if (!may_be_audio_file_name(name))
            fail_msg("%s is passed over", name);
    }
}

TEST(composing_leaves_alone_what_it_cannot_or_need_not_change)
{
    char buffer[256], piled[256] = "e", broken[] = NFD "\xFF";
    assert_string_equal(utf8_compose(buffer, sizeof buffer, NFD), NFC);
    assert_string_equal(utf8_compose(buffer, sizeof buffer, "\u304B\u3099 \u1112\u1161\u11AB"),
                        "\u304C \uD55C");
    for (size_t i = 0; i < 31; i++)
        memcpy(piled + 1 + 2 * i, "\u0301", 3);
    const char *const texts[] = {"", "plain", NFC, broken, piled, NULL};
    for (const char *const *text = texts; *text; text++)
        assert_ptr_equal(utf8_compose(buffer, sizeof buffer, *text), *text);
    assert_string_equal(utf8_compose(buffer, strlen(NFC), NFD), NFD);
}

TEST(a_path_is_found_in_any_form_and_named_in_one)
{
    write_sound(NFD "/s/" NFC "/" MIXED ".wav");
    scratch_text(NFD "/more.yaml", "events: {more: s/" NFD "/" NFD ".wav}");
    add("include: " NFC "/more.yaml\n"
        "events: {e: {layers: [" NFC "/s/" NFC "/" NFC ".wav, " MIXED "/s/" NFD "/" NFD ".wav,\n"
        "  '" NFC "*/s/*/" NFD "*', '*/s/" NFD "/" NFC ".wav', '%s/s/" NFC "/*']}}",
        scratch_path(NFC));
    load_cleanly(built());
    assert_int_equal(root_of("e")->child_count, 5);
    assert_int_equal(model_count(model, NAMES_CLIP), 1);
    assert_string_equal(file_of(root_of("more")), NFC "/s/" NFC "/" NFC ".wav");
    assert_true(reads(NFD "/s/" NFC "/" MIXED ".wav"));
}

TEST(of_two_files_that_differ_only_in_form_a_path_must_spell_one)
{
    write_sound("s/" NFC ".wav");
    write_sound("s/" NFD ".wav");
    load_cleanly("events: {c: s/" NFC ".wav, d: s/" NFD ".wav, all: {layers: s/*},\n"
                 "         some: {layers: s/" NFD "*}}");
    assert_string_equal(file_of(root_of("c")), "s/" NFC ".wav");
    assert_string_equal(file_of(root_of("d")), "s/" NFD ".wav");
    assert_int_equal(root_of("all")->child_count, 2);
    assert_string_equal(files_below(root_of("some")), "s/" NFD ".wav");

    const char *cause = "two files are called \"" NFC ".wav\", and differ only in their Unicode";
    const struct marked_refusal refusals[] = {{"events: {e: ^s/" MIXED ".wav}", cause},
                                              {"events: {e: {layers: ^s/" MIXED "*}}", cause}};
    assert_refused_at_marks(refusals, 2);
}

TEST(names_in_a_project_and_its_mistakes_are_composed)
{
    load_cleanly("buses: {" NFD ": }\nevents: {" MIXED ": {clip: a.wav, bus: " NFC "}}");
    assert_non_null(event_of(NFC));
    assert_false(load_text("events: {" NFC ": a.wav, " NFD ": a.wav}"));
    assert_contains(said, "duplicate key \"" NFC "\"");
    assert_false(load_text("events: {e: " NFD "/" NFD ".wav}"));
    assert_contains(said, "there is no file \"" NFC "/" NFC ".wav\"");
}

TEST(a_folder_of_sounds_names_its_events_in_composed_form)
{
    write_sound("game/" NFD "/" NFD "_1.wav");
    write_sound("game/" NFD "/" NFC "_2.wav");
    write_sound("game/" NFD "/" NFD "_2.wav");
    assert_true(load_path("game"));
    assert_int_equal(said_count, 1);
    assert_contains(said, "differ only in their Unicode form");
    assert_string_equal(file_of(root_of(NFC "/" NFC "_1")), NFC "/" NFC "_1.wav");
    assert_int_equal(root_of(NFC "/" NFC)->child_count, 2);
}

TEST(a_definition_keeps_its_spelling_and_stays_inside_in_any_form)
{
    write_sound("game/" NFC ".wav");
    write_sound("game/" NFD ".wav");
    write_sound("outside/b.wav");
    assert_int_equal(symlink("../outside", scratch_path("game/" NFD)), 0);
    scratch_text("game/foley.yaml", "{}");
    assert_true(load_path("game"));
    assert_true(load_again(LOAD_DEFINITION, "events: {d: " NFD ".wav}"));
    assert_true(load_again(LOAD_FROM_DISK, NULL));
    assert_string_equal(file_of(root_of("d")), NFD ".wav");
    assert_false(load_again(LOAD_DEFINITION, "events: {e: " NFC "/b.wav}"));
    assert_int_equal(fault, FAULT_FORBIDDEN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(a_glob_of_sounds_takes_only_audio_unless_its_extension_is_written),
        LOAD_TEST(a_glob_of_includes_takes_any_file),
        LOAD_TEST(every_format_of_libsndfile_has_an_audio_extension),
        LOAD_TEST(composing_leaves_alone_what_it_cannot_or_need_not_change),
        LOAD_TEST(a_path_is_found_in_any_form_and_named_in_one),
        LOAD_TEST(of_two_files_that_differ_only_in_form_a_path_must_spell_one),
        LOAD_TEST(names_in_a_project_and_its_mistakes_are_composed),
        LOAD_TEST(a_folder_of_sounds_names_its_events_in_composed_form),
        LOAD_TEST(a_definition_keeps_its_spelling_and_stays_inside_in_any_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
