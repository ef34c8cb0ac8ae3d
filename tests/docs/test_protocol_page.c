/* Holds man/foleyd-osc.7 against the address table, the notices and the listings. */
#include "control/addresses/table.h"
#include "control/addresses/types.h"
#include "control/feedback/subscriptions.h"
#include "docs/pages.h"
#include "support/run_script.h"
#include "support/scratch.h"

#define PAGE "man/foleyd-osc.7"

/* Returns what follows the address in the heading of its entry. */
static const char *heading_of(const char *page, const char *address)
{
    const char *heading = next_between(&page, textf("\n\\fB%s\\fP", address), "\n");
    if (!heading)
        fail_msg("the page has no entry for %s", address);
    return textf("%s%s", address, heading);
}

TEST(the_page_gives_every_address_with_its_form_and_range)
{
    static const char *const forms[] = {[FORM_TRIGGER] = "trigger",
                                        [FORM_ACTION] = "action",
                                        [FORM_VALUE] = "value",
                                        [FORM_QUERY] = "query"};
    const char *page = page_read(PAGE);
    for (const struct address *row = addresses; row < addresses + address_count; row++) {
        const char *heading = heading_of(page, row->shape);
        const char *range =
            row->range ? textf("; %.10g to %.10g", row->range->min, row->range->max) : "";
        assert_contains(heading, textf("(%s%s)", forms[row->form], range));
        if (row->type == &gliding_type || row->type == &number_type)
            assert_int_equal(strstr(heading, "[\\fIseconds") != NULL, row->type == &gliding_type);
    }
}

TEST(the_page_gives_every_notice)
{
    const char *page = page_read(PAGE);
    for (int notice = 0; notice < NOTICE_COUNT; notice++)
        assert_contains(heading_of(page, notice_addresses[notice]), "(notice)");
}

static bool exists(const char *address)
{
    bool found = false;
    for (size_t i = 0; i < address_count; i++)
        found |= strcmp(addresses[i].shape, address) == 0;
    for (int notice = 0; notice < NOTICE_COUNT; notice++)
        found |= strcmp(notice_addresses[notice], address) == 0;
    return found;
}

TEST(every_entry_of_the_page_is_an_address_a_notice_or_a_reply)
{
    const char *page = page_read(PAGE), *name = NULL;
    for (const char *rest = page; (name = next_between(&rest, "\n\\fB", "\\fP"));) {
        if (exists(name))
            continue;
        assert_contains(heading_of(page, name), "(reply)");
        /* Of unknown addresses, only the daemon's own replies are no error. */
        run_script("events: {}", textf("0 %s", name), .seconds = 0.01);
    }
}

/* Returns the words in bold in the list under an entry, as " play event ". */
static const char *words_listed_under(const char *address)
{
    const char *page = page_read(PAGE), *tag = NULL;
    const char *list = next_between(&page, textf("\n\\fB%s\\fP", address), "\n.RE\n");
    struct text_buffer words = {0};
    while ((tag = next_between(&list, "\n.TP\n.B", "\n"))) {
        for (; (tag = strchr(tag, ' ')); tag++) {
            if (tag[1] != '"')
                buffer_printf(&words, " %.*s", (int)strcspn(tag + 1, " "), tag + 1);
        }
    }
    return textf("%s ", words.text);
}

static void assert_keys_listed(const struct run_result *result, const char *address)
{
    const char *listed = words_listed_under(address);
    const struct sent_message *reply = nth_message(result, address, 0);
    const char *rest = textf(" %s ", reply->words);
    size_t length = 1;
    for (size_t pair = 0; pair < strlen(reply->types) / 2; pair++) {
        const char *key = next_between(&rest, " ", " ");
        assert_contains(listed, textf(" %s ", key));
        length += strlen(key) + 1;
        assert_non_null(next_between(&rest, " ", " "));
    }
    assert_int_equal(length, strlen(listed));
}

TEST(the_page_lists_just_the_keys_of_plays_and_voices)
{
    const struct run_result *result =
        run_script("events: {hum: dc.wav}", "0 /post/hum\n0 /plays\n0 /voices", .seconds = 0.1);
    assert_keys_listed(result, "/playing");
    assert_keys_listed(result, "/voice");
}

TEST(the_scripts_get_the_replies_shown)
{
    assert_examples_play(page_read(PAGE));
}

TEST(the_profile_loads)
{
    const char *page = strstr(page_read(PAGE), "\n.SH PROFILES\n");
    scratch_text("profiles/options.0.ini", next_between(&page, "\n.EX\n", ".EE\n"));
    const char *project = "modulation: {controls: {slider/music: {}}, mixes: {options: {}}}";
    assert_replies_as_shown(scratch_text("foley.yaml", project),
                            "0 /mix/options/load/0\n"
                            "#> /done \"/mix/options/load/0\" 1\n"
                            "0 /mix/options/stage/slider/music\n"
                            "#> /mix/options/stage/slider/music -12\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_gives_every_address_with_its_form_and_range),
        cmocka_unit_test(the_page_gives_every_notice),
        cmocka_unit_test(every_entry_of_the_page_is_an_address_a_notice_or_a_reply),
        cmocka_unit_test(the_page_lists_just_the_keys_of_plays_and_voices),
        cmocka_unit_test(the_scripts_get_the_replies_shown),
        cmocka_unit_test(the_profile_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
