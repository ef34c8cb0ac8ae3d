/* Which edits of a project's text a save may make. */
#include <string.h>

#include "load/saving/edited_load.h"
#include "support/run_script.h"
#include "support/scratch.h"

TEST(an_edit_may_keep_a_warning_but_add_none)
{
    static const char format[] = "parameters: {p: {scope: global}, q: {scope: global}}\n"
                                 "events: {a: {clip: dc.wav, parameters: [%s]}}";
    static const struct {
        const char *list, *fault;
    } cases[] = {
        {"q, p", "the edit would add a warning: \"q\" is global, so no play carries it"},
        {"  p", NULL},
        {"r", "the edit would be a mistake: unknown parameter \"r\""},
    };
    const struct model *model = load_project_text(textf(format, "p"));
    struct arena arena = {0};
    struct names paths = {0};
    names_intern(&paths, &arena, "foley.yaml");
    struct edited_load edited = {.model = model};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = textf(format, cases[i].list);
        const struct model *result =
            edited_load_run(&edited, &paths, &(struct recorded_bytes){text, strlen(text)});
        assert_int_equal(result == NULL, cases[i].fault != NULL);
        if (cases[i].fault)
            assert_contains(edited.fault, cases[i].fault);
        model_release(result);
    }
    arena_free(&arena);
    model_release(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_edit_may_keep_a_warning_but_add_none)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
