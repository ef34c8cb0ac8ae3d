/* Tests what top draws, and what its keys do, with no daemon and no terminal. */
#include <locale.h>
#include <stdlib.h>
#include <wchar.h>

#include "foleyctl/top/keys.h"
#include "support/test.h"

static struct connection connection = {.peer = {"localhost", "17770"}};
static struct poller poller;
static struct view view;

static void add_voice(const char *play, const char *state, double importance, double level,
                      double distance)
{
    // clang-format off
    struct osc_argument pairs[] = {
        osc_text("play"),       osc_text(play),
        osc_text("event"),      osc_text("音楽/戦闘のテーマ曲その二"),
        osc_text("clip"),       osc_text("a/long/way/down/\033[31m\xC2\x9B\xFF\n\t/戦闘e\xCC\x81.wav"),
        osc_text("state"),      osc_text(state),
        osc_text("importance"), osc_float(importance),
        osc_text("level"),      osc_float(level),
        osc_text("spatial"),    osc_int(distance > 0),
        osc_text("distance"),   osc_float(distance),
    };
    // clang-format on
    voice_list_add(&poller.voices, &(struct osc_message){"/voice", pairs, COUNT_OF(pairs)});
}

static int set_scene(void **state)
{
    (void)state;
    voice_list_clear(&poller.voices);
    view = (struct view){0};
    poller = (struct poller){&connection, .present = true, .bus_count = 40};
    for (int i = 0; i < 40; i++)
        poller.meters[i] = (struct meter){"効果音とその他のいろいろ", -3.0 * i, -3.0 * i - 9};
    add_voice("Quiet", "paused", 0.1, -96, 1e30);
    add_voice("far", "over_cap", 0.2, -3, 90);
    add_voice("hero", "real", 0.9, -12, 0);
    add_voice("near", "over_cap", 0.3, -20, 2);
    return setlocale(LC_CTYPE, "C.UTF-8") ? 0 : -1;
}

/* Returns the page without its styles, which are the only escapes that it may have. */
static const char *drawn(int columns, int rows)
{
    static char styled[1 << 17], text[sizeof styled];
    struct page page = {fmemopen(styled, sizeof styled, "w"), columns, rows, .styled = true};
    voice_list_select(&poller.voices, &view.selection);
    view_draw(&view, &page, &poller);
    fclose(page.file);
    char *to = text;
    for (const char *from = styled; *from; from++) {
        if (strncmp(from, "\033[0", 3) == 0)
            from = strchr(from, 'm');
        else
            *to++ = *from;
    }
    *to = '\0';
    return text;
}

static void add_play(const char *play, const char *state, int voices)
{
    struct osc_argument pairs[] = {osc_text("play"), osc_text(play),     osc_text("state"),
                                   osc_text(state),  osc_text("voices"), osc_int(voices)};
    voice_list_add_play(&poller.voices, &(struct osc_message){"/playing", pairs, COUNT_OF(pairs)});
}

static void add_banks(void)
{
    poller.bank_count = MOST_BANKS + 4;
    for (int i = 0; i < MOST_BANKS; i++)
        poller.banks[i] = (struct listed_bank){"洞窟", BANK_UNLOADED};
    poller.banks[7] = (struct listed_bank){"forest", BANK_LOADED};
    poller.banks[9] = (struct listed_bank){"town", BANK_LOADING};
}

static void assert_fills(int columns, int rows)
{
    static wchar_t wide[1 << 15];
    assert_true(mbstowcs(wide, drawn(columns, rows), COUNT_OF(wide)) < COUNT_OF(wide));
    for (const wchar_t *line = wide; *line; line = wcschr(line, L'\n') + 1, rows--)
        assert_int_equal(wcswidth(line, wcscspn(line, L"\n")), columns);
    assert_int_equal(rows, 0);
}

/* Returns the plays in the table after these keys. */
static const char *after(const char *keys)
{
    static char plays[64];
    assert_true(keys_press(&view, keys));
    drawn(80, 12);
    size_t length = 0;
    plays[0] = '\0';
    for (int i = 0; i < view.table_rows; i++)
        length += snprintf(plays + length, sizeof plays - length, "%s%s", i ? " " : "",
                           poller.voices.chosen[view.scroll + i]->texts[VOICE_PLAY]);
    return plays;
}

TEST(it_fills_a_terminal_of_any_size_exactly_with_printable_text)
{
    add_banks();
    for (int columns = 1; columns <= 250; columns += columns < 110 ? 1 : 7) {
        for (int rows = 1; rows <= 64; rows *= 2)
            assert_fills(columns, rows);
    }
    setlocale(LC_CTYPE, "C");
    assert_fills(80, 24);
    poller.present = false;
    assert_fills(20, 5);
}

TEST(names_are_text_and_a_path_keeps_its_end)
{
    add_voice("a\xE2\x80\xAE"
              "b\xE2\x80\xAC!",
              "real", 1, 0, 0); /* The text turns right to left, and back. */
    assert_contains(drawn(160, 40), " ab! ");
    assert_contains(drawn(160, 40), "down/?[31m????"
                                    "/戦闘e\xCC\x81.wav");
    assert_contains(drawn(80, 24), "/戦闘e\xCC\x81.wav  ");
    assert_contains(drawn(80, 24), "音楽/戦闘の");
}

TEST(reasons_are_counted_and_meters_drawn_to_scale)
{
    assert_contains(drawn(80, 24), "2 over_cap   1 paused");
    assert_contains(drawn(80, 24), "BUS (6 of 40)");
    poller.bus_count = 1;
    poller.meters[0] = (struct meter){"master", -15, -30};
    assert_contains(drawn(43, 24), " master   ■■■■■■■■■■─────····· -15.0 -30.0");
}

TEST(banks_take_one_line_if_there_are_any_with_those_in_use_first)
{
    assert_null(strstr(drawn(80, 24), "Banks"));
    add_banks();
    assert_contains(drawn(80, 24),
                    " Banks    town loading   forest loaded   洞窟 unloaded   257 more ");
}

TEST(a_play_has_a_row_only_while_it_is_loading_with_no_voice)
{
    add_play("line", "loading", 0);
    add_play("song", "loading", 2);
    add_play("rest", "waiting", 0);
    assert_int_equal(poller.voices.count, 5);
    assert_contains(drawn(80, 24), "1 loading");
    assert_contains(drawn(80, 24), "loading    -inf ");
    poller.bus_count = 0;
    assert_string_equal(after("/loading\n"), "line");
}

TEST(keys_sort_filter_and_scroll)
{
    poller.bus_count = 0;
    assert_string_equal(after(""), "hero");
    assert_string_equal(after("\033[B\033OB"), "far");
    assert_string_equal(after("\033[F"), "Quiet");
    assert_string_equal(after("\033[5~"), "far");
    assert_string_equal(after("s"), "far");
    assert_string_equal(after("s"), "near");
    assert_string_equal(after("sssvv"), "near");
    assert_string_equal(after("/qU"), "Quiet");
    assert_string_equal(after("é"), "");
    assert_string_equal(after("\177\n"), "Quiet");
    assert_string_equal(after("\033v"), "hero");
    assert_false(keys_press(&view, "q"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(it_fills_a_terminal_of_any_size_exactly_with_printable_text,
                               set_scene),
        cmocka_unit_test_setup(names_are_text_and_a_path_keeps_its_end, set_scene),
        cmocka_unit_test_setup(reasons_are_counted_and_meters_drawn_to_scale, set_scene),
        cmocka_unit_test_setup(banks_take_one_line_if_there_are_any_with_those_in_use_first,
                               set_scene),
        cmocka_unit_test_setup(a_play_has_a_row_only_while_it_is_loading_with_no_voice, set_scene),
        cmocka_unit_test_setup(keys_sort_filter_and_scroll, set_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
