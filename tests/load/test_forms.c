/* Checks that the field tables have all that the JSON Schema is made from. */
#include <ctype.h>

#include "load/json_schema/variants.h"
#include "load/project/field_tables.h"
#include "load/schema/fields.h"
#include "support/test.h"

static struct yaml_context yaml;
static struct array reached; /* Holds the address of each table and named form. */

/* Returns false if it had been reached before. */
static bool reach(const void *address)
{
    for (uint32_t i = 0; i < reached.count; i++) {
        if (((const void **)reached.items)[i] == address)
            return false;
    }
    *SCRATCH_PUSH(&yaml, &reached, const void *) = address;
    return true;
}

static void check_form(const struct value_form *form, const struct field *row);

static void check_table(const struct field *table)
{
    if (!reach(table))
        return;
    for (const struct field *row = table; row->key; row++) {
        if (!row->help || !isupper(row->help[0]) || row->help[strlen(row->help) - 1] != '.')
            fail_msg("the key \"%s\" needs a sentence of help", row->key);
        if ((row->type == FIELD_OTHER) != (row->form != NULL))
            fail_msg("the key \"%s\" needs either a type or a form", row->key);
        if (row->type == FIELD_GROUP)
            check_table(row->fields);
        else
            check_form(form_of_field(row), row);
    }
}

static void check_tables(const struct field *const *tables)
{
    for (; tables && *tables; tables++)
        check_table(*tables);
}

static void check_form(const struct value_form *form, const struct field *row)
{
    if (!form || (form->name && !reach(form)))
        return;
    row = form->row ? form->row : form->name ? NULL : row;
    if (form->type == FORM_NUMBER || form->type == FORM_WORD)
        assert_true(row && (form->type == FORM_NUMBER || row->words));
    check_form(form->first_item, row);
    check_form(form->item, row);
    for (const struct value_form *const *choice = form->choices; choice && *choice; choice++)
        check_form(*choice, row);
    check_tables(form->tables);
    struct variants variants = variants_of(&yaml, form);
    for (uint32_t i = 0; i < variants.count; i++)
        check_tables(variants.items[i].tables);
}

TEST(every_table_is_part_of_the_project_s_form_and_every_row_has_help_and_a_form)
{
    check_form(&project_form, NULL);
    for (size_t i = 0; field_table_at(i); i++) {
        const struct field *table = field_table_at(i);
        if (table != bank_file_fields && table != bank_acoustics_fields && reach(table))
            fail_msg("no form leads to the table that begins with \"%s\"", table->key);
    }
    arena_free(&yaml.scratch);
}

TEST(a_bank_s_file_has_only_keys_of_a_project_file)
{
    for (const struct field *row = bank_file_fields; row->key; row++)
        assert_non_null(field_find(project_fields, row->key));
    for (const struct field *row = bank_acoustics_fields; row->key; row++)
        assert_non_null(field_find(acoustics_fields, row->key));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            every_table_is_part_of_the_project_s_form_and_every_row_has_help_and_a_form),
        cmocka_unit_test(a_bank_s_file_has_only_keys_of_a_project_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
