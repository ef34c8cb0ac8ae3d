/* Plays the examples of docs/dialogue.md, and listens for what they promise. */
#include "docs/pages.h"
#include "foleyd/programs.h"
#include "support/run_script.h"
#include "support/scratch.h"

#define GUIDE "docs/dialogue.md"
#define FIRST "# Dialogue"
#define GAP 0.2
#define BLOCK_SECONDS (256 / 48000.0)

static const struct run_result *play(const char *project, const char *script)
{
    assert_replies_as_shown(scratch_text("try.yaml", project), script);
    return result_from_file(scratch_path("out.wav"));
}

static const struct run_result *play_under(const char *heading)
{
    return play(block_after(GUIDE, heading, "yaml"), block_after(GUIDE, heading, "text"));
}

static const struct run_result *play_on_first_project(const char *script)
{
    return play(block_after(GUIDE, FIRST, "yaml"), script);
}

static double length_of(const char *line)
{
    return duration(result_from_file(scratch_path(textf("vo/%s.wav", line))));
}

/* Returns a project with no dialogue in it, in which each event is one of the demo's files. */
static const char *plain_project(double volume)
{
    return textf("classes: {all: {volume: %g}}\n"
                 "events:\n"
                 "  question: {class: all, clip: vo/en/talk/alone.wav}\n"
                 "  answer: {class: all, clip: vo/en/talk/lion.wav}\n"
                 "  bark: {class: all, clip: vo/en/bark/morning.wav}\n"
                 "  warning: {class: all, clip: vo/en/warning/run.wav}\n"
                 "  german: {class: all, clip: vo/de/talk/alone.wav}\n",
                 volume);
}

static void assert_sounds_like(const struct run_result *result, const struct run_result *plain)
{
    assert_below(0.1, peak(result, 0, duration(result)));
    assert_int_equal(end_of_sound(result), end_of_sound(plain));
    for (size_t frame = 0; frame < end_of_sound(plain); frame++)
        assert_near(sample_at(result, LEFT, frame), sample_at(plain, LEFT, frame), 1e-4);
}

TEST(the_answer_waits_for_the_question_and_then_the_language_changes)
{
    const char *by_hand = textf("0 /post/question\n%f /post/answer\n3 /post/german\n",
                                length_of("en/talk/alone") + GAP);
    const struct run_result *plain = play(plain_project(0), by_hand);
    assert_sounds_like(play_under(FIRST), plain);
}

TEST(check_tells_the_translator_what_the_guide_shows)
{
    scratch_text("text/fr.yaml", block_after(GUIDE, "# Languages", "yaml"));
    const char *project = block_after(GUIDE, FIRST, "yaml"), *end = strstr(project, "de]");
    scratch_text("try.yaml", textf("%.*sde, fr%s", (int)(end - project), project, end + 2));
    const char *commands = "cd \"$0\"; mkdir -p vo/fr/talk; cp vo/de/talk/alone.wav vo/fr/talk\n"
                           "\"$1\" check try.yaml";
    assert_int_equal(run(WORDS("sh", "-ec", commands, scratch_path("."), built("foleyd"))), 0);
    assert_string_equal(complained(), block_after(GUIDE, "# Languages", "text"));
}

TEST(the_warning_cuts_the_answer_short_and_the_bark_is_never_heard)
{
    const char *by_hand = textf("0 /post/question\n%f /post/answer\n"
                                "1.8 /stop/answer\n1.8 /post/warning\n",
                                length_of("en/talk/alone") + GAP);
    const struct run_result *plain = play(plain_project(0), by_hand);
    assert_sounds_like(play_under("# Who speaks when"), plain);
}

TEST(two_characters_talk_at_once_until_both_are_skipped)
{
    const struct run_result *plain =
        play(plain_project(-3), "0 /post/question\n0 /post/answer\n0.5 /stop\n0.7 /post/bark\n");
    assert_sounds_like(play_under("# One mouth"), plain);
}

TEST(a_line_s_text_and_length_are_known_beforehand)
{
    play_on_first_project(block_after(GUIDE, "# Subtitles", "text"));
}

TEST(the_marker_comes_at_each_language_s_own_time)
{
    const char *script = block_after(GUIDE, "# Cue markers", "text");
    play_on_first_project(script);
    assert_near(time_of_notice("point"), 0.99, BLOCK_SECONDS);
    play_on_first_project(textf("0 /selector/language de\n%s", script));
    assert_near(time_of_notice("point"), 1.27, BLOCK_SECONDS);
}

static int copy_demo(void **state)
{
    (void)state;
    return run(WORDS("cp", "-R", built("demo/vo"), built("demo/text"), scratch_path(".")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_answer_waits_for_the_question_and_then_the_language_changes),
        cmocka_unit_test(check_tells_the_translator_what_the_guide_shows),
        cmocka_unit_test(the_warning_cuts_the_answer_short_and_the_bark_is_never_heard),
        cmocka_unit_test(two_characters_talk_at_once_until_both_are_skipped),
        cmocka_unit_test(a_line_s_text_and_length_are_known_beforehand),
        cmocka_unit_test(the_marker_comes_at_each_language_s_own_time),
    };
    return cmocka_run_group_tests(tests, copy_demo, NULL);
}
