/* Tests the reading of selectors in paths, families, groups and subtitles. */
#include <unistd.h>

#include "load/fixture.h"

#define LANGUAGE "selectors: {language: {labels: [en, de, ja], label: en, fallback: en}}\n"

static void write_lines(const char *language, int first, int end)
{
    for (int i = first; i < end; i++) {
        add("vo/%s/line_%d.wav", language, i);
        write_sound(built());
    }
}

static const char *event_names(void)
{
    add("%s", "");
    for (uint32_t id = 0; id < model->names[NAMES_EVENT].count; id++) {
        if (model_event(model, id))
            add("%s ", model_name(model, NAMES_EVENT, id));
    }
    return built();
}

TEST(mistakes_name_their_cause_once)
{
    static const struct marked_refusal refusals[] = {
        {LANGUAGE "events: {e: ^vo/<language>/lime_1.wav}",
         "\"vo/<language>/lime_1.wav\" under any label; did you mean \"line_1.wav\""},
        {LANGUAGE "events: {e: {random: ^vo/<langauge>/*.wav}}",
         "\"langauge\" is no selector or labeled parameter; did you mean \"language\""},
        {"selectors: {s: {labels: [a], fallback: ^b}}", "no label \"b\""},
        {"parameters: {p: {^fallback: a}}", "unless the type is labeled"},
        {"selectors: {a: &s {labels: [x]}, b: *s, c: *s, d: *s, e: *s}\n"
         "events: {e: ^<a><b><c><d><e>.wav}",
         "more than 4 selectors"},
        {"selectors: {a: &s {labels: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]}, b: *s, c: "
         "*s, d: *s}\n"
         "events: {e: ^<a><b><c><d>.wav}",
         "more than 65536 ways"},
        {"events: {^vo/*: {random: vo/en/*.wav}, e: {event: vo/line_1}}", "needs a clip with a *"},
        {"events: {^vo_*: a.wav}", "a family's name is just * or ends in /*"},
        {"events: {vo/*: ^vo/*/*.wav}", "only one *"},
        {"events: {vo/*: ^vo/fr/*.wav}", "no file matches \"vo/fr/*.wav\""},
        {"events: {^'v,o/*': vo/en/*.wav}", "holds one of"},
        {"events: {vo/*: {clip: vo/en/*.wav, bus: ^voice}}", "unknown bus"},
        {"parameters: {x: }\nevents: {vo/*: {clip: vo/en/*.wav, curves: {parameter: ^timeline, "
         "volume: [[0, 0]]}}}",
         "\"vo/*\" has no timeline"},
        {"events: {e: {clip: a.wav, group: ^speech}}", "unknown group"},
        {"groups: {g: {^gap: 1}}", "without \"when_full: queue\""},
        {"groups: {g: {when_full: drop, ^expire: 1}}", "without \"when_full: queue\""},
        {"groups: {g: {when_full: queue, expire: ^soon}}", "soon"},
        {"subtitles: ^text.yaml", "cannot read \"text.yaml\""},
    };
    write_lines("en", 1, 4);
    write_lines("de", 2, 4);
    write_lines("ja", 2, 4);
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
    assert_false(load_text(LANGUAGE "events: {e: {clip: vo/<language>/line_2.wav, start: 9}}"));
    assert_contains(said, "at 0.1 s, in \"vo/de/line_2.wav\"");
}

TEST(a_translator_is_told_how_many_lines_each_language_lacks_and_which)
{
    write_lines("en", 1, 13);
    write_lines("de", 1, 12);
    write_lines("ja", 1, 6);
    assert_true(load_text(LANGUAGE "events: {vo/*: vo/<language>/*.wav, vo/line_6: a.wav}"));
    assert_string_equal(
        said, "foley.yaml:2:16: warning: the language \"de\" lacks 1 file: \"vo/de/line_12.wav\"\n"
              "foley.yaml:2:16: warning: the language \"ja\" lacks 6 files: \"vo/ja/line_7.wav\", "
              "\"vo/ja/line_8.wav\", \"vo/ja/line_9.wav\", \"vo/ja/line_10.wav\", "
              "\"vo/ja/line_11.wav\", ...\n");
}

TEST(a_translator_is_told_which_texts_are_missing)
{
    scratch_text("en.yaml", "{a: A, b: B}");
    scratch_text("de.yaml", "{a: A, b: ''}");
    assert_true(
        load_text(LANGUAGE "subtitles: <language>.yaml\nevents: {a: a.wav, b: a.wav, c: a.wav}"));
    assert_string_equal(said,
                        "foley.yaml:2:12: warning: the language \"ja\" lacks 1 file: \"ja.yaml\"\n"
                        "foley.yaml:2:12: warning: \"de.yaml\" lacks 1 text: \"b\"\n");
}

TEST(a_file_whose_extension_is_in_capitals_is_not_left_out_in_silence)
{
    write_sound("vo/a.wav");
    write_sound("vo/B.WAV");
    assert_true(load_text("events: {vo/*: vo/*.wav}"));
    assert_contains(said, "\"vo/B.WAV\" is left out, as its name does not end in .wav");
    assert_string_equal(event_names(), "vo/a ");
}

TEST(a_real_file_with_angle_brackets_keeps_its_name)
{
    write_sound("<language>.wav");
    write_sound("en.wav");
    load_cleanly(LANGUAGE "events: {one: <language>.wav, any: {random: <language>*}}");
    assert_string_equal(file_of(root_of("one")), "<language>.wav");
    assert_string_equal(files_below(root_of("any")), "<language>.wav");
}

TEST(a_star_spans_folders_and_all_else_is_plain_text)
{
    static const char *const files[] = {"v[1]/take_b_en.wav",     "v[1]/take_a/10_de.wav",
                                        "v[1]/take_a/9_en.wav",   "v[1]/take_e\xCC\x81_en.wav",
                                        "v[1]/take_a/._9_en.wav", "v[1]/other_en.wav",
                                        "v[1]/take_c_fr.wav",     "v[1]/take_c_en.flac"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        write_sound(files[i]);
    assert_int_equal(symlink("..", scratch_path("v[1]/take_a/up")), 0);
    assert_true(load_text(LANGUAGE "events: {'*': 'v[1]\\take_*_<language>.wav'}"));
    assert_string_equal(event_names(), "a/9 a/10 b é ");
    scratch_text("v[1]/take_a/9_en.wav.import", "");
    load_cleanly("events: {'*': 'v[1]/take_a/9*'}");
    assert_string_equal(event_names(), "_en.wav ");
}

TEST(members_share_all_but_the_way_to_their_own_clips)
{
    write_lines("en", 1, 3);
    load_cleanly("events: {'*': {actions: {stop: line_1},\n"
                 "  sequence: [{random: vo/en/*.wav}, {clip: vo/en/*.wav}]}}");
    assert_ptr_equal(event_of("line_1")->actions, event_of("line_2")->actions);
    assert_ptr_equal(root_of("line_1")->children[0], root_of("line_2")->children[0]);
    assert_string_equal(file_of(root_of("line_2")->children[1]), "vo/en/line_2.wav");
    assert_int_not_equal(root_of("line_1")->id, root_of("line_2")->id);
}

TEST(a_definition_that_uses_a_member_opens_nothing_and_leaves_the_family_alone)
{
    write_lines("en", 1, 4);
    assert_true(load_text(LANGUAGE "parameters: {x: }\nevents: {vo/*: {clip: vo/<language>/*.wav, "
                                   "curves: {parameter: x, volume: [[0, 0]]}}}"));
    const struct event_def *other = event_of("vo/line_2");
    write_lines("en", 4, 5);
    assert_true(load_again(LOAD_DEFINITION,
                           "events: {echo: {event: vo/line_1}, own: vo/<language>/line_3.wav}"));
    assert_ptr_equal(event_of("vo/line_2"), other);
    assert_string_equal(parameters_of("echo"), "x+");
    assert_int_equal(opened_count, 0);
    assert_true(load_again(LOAD_DEFINITION, "buses: {voice: }"));
    assert_int_equal(model_count(model, NAMES_EVENT), 5);
}

TEST(a_client_s_family_stays_inside_the_project)
{
    write_sound("outside/secret.wav");
    write_sound("game/vo/line.wav");
    scratch_text("game/foley.yaml", "{}");
    assert_true(load_path("game"));
    assert_false(load_again(LOAD_DEFINITION, "events: {'*': ../outside/*.wav}"));
    assert_int_equal(fault, FAULT_FORBIDDEN);
    assert_int_equal(symlink("../../outside/secret.wav", scratch_path("game/vo/link.wav")), 0);
    assert_false(load_again(LOAD_DEFINITION, "events: {'*': vo/*.wav}"));
    assert_int_equal(fault, FAULT_FORBIDDEN);
}

TEST(subtitles_are_checked_against_the_events_and_each_other)
{
    const char *project = "subtitles: '*.txt'\nevents: {halt: a.wav}";
    scratch_text("1.txt", "halt: Stop!\nhalte: Halt!");
    assert_true(load_text(project));
    assert_string_equal(said,
                        "1.txt:2:1: warning: \"halte\" is no event; did you mean \"halt\"?\n");
    scratch_text("1.txt", "halt: Stop!\na: A\nb: B");
    assert_true(load_text(project));
    assert_string_equal(said,
                        "1.txt:2:1: warning: 2 names in this file are no events: \"a\", \"b\"\n");
    scratch_text("1.txt", "# Act #1\nhalt: We are #1");
    assert_true(load_text(project));
    assert_contains(said, "1.txt:2:7: warning: this text ends before the #");
    scratch_text("1.txt", "halt: 'We are #1' # Loud");
    load_cleanly(project);
    scratch_text("2.txt", "halt: Halt!");
    assert_false(load_text(project));
    assert_string_equal(said, "2.txt:1:1: \"halt\" has a text in \"1.txt\" already\n");
    scratch_text("2.txt", "halt: [sighs]");
    assert_false(load_text(project));
    assert_contains(said, "in quotes if it begins with a bracket");
    add("halt: %01001d", 0);
    scratch_text("2.txt", built());
    assert_false(load_text(project));
    assert_contains(said, "1001 bytes; the most is 1000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(mistakes_name_their_cause_once),
        LOAD_TEST(a_translator_is_told_how_many_lines_each_language_lacks_and_which),
        LOAD_TEST(a_translator_is_told_which_texts_are_missing),
        LOAD_TEST(a_file_whose_extension_is_in_capitals_is_not_left_out_in_silence),
        LOAD_TEST(a_real_file_with_angle_brackets_keeps_its_name),
        LOAD_TEST(a_star_spans_folders_and_all_else_is_plain_text),
        LOAD_TEST(members_share_all_but_the_way_to_their_own_clips),
        LOAD_TEST(a_definition_that_uses_a_member_opens_nothing_and_leaves_the_family_alone),
        LOAD_TEST(a_client_s_family_stays_inside_the_project),
        LOAD_TEST(subtitles_are_checked_against_the_events_and_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
