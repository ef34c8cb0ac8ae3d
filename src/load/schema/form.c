#include "load/schema/form.h"

#include "load/schema/field_rows.h"
#include "load/schema/fields.h"

const struct value_form project_form = {FORM_MAP, TABLES(project_fields)};

const struct value_form text_form = {FORM_TEXT, .name = "text"};
const struct value_form texts_form = {FORM_LIST, .name = "texts", .item = &text_form};
const struct value_form flag_form = {FORM_FLAG, .name = "flag"};
const struct value_form word_form = {.type = FORM_WORD};
const struct value_form number_form = {.type = FORM_NUMBER};
const struct value_form quantity_form = {FORM_QUANTITY, .name = "quantity"};
const struct value_form range_form = {FORM_ONE_OF,
                                      CHOICES(&number_form, TUPLE_OF(2, &number_form))};

const struct value_form curve_form = {
    FORM_LIST, .name = "curve",
    .item = ONE_OF(TUPLE_OF(2, &quantity_form), MAP("point", curve_point_fields))};
const struct value_form automation_form = {FORM_MAP, .name = "automation",
                                           TABLES(automation_fields)};
const struct value_form conditions_form = {FORM_BY_NAME, .name = "conditions", .item = &texts_form};
const struct value_form tempo_form = {
    FORM_LIST, .name = "tempo",
    .first_item = ONE_OF(NUMBER_AS(&tempo_fields[0]), MAP("first_tempo", tempo_fields)),
    .item = MAP("tempo_change", tempo_change_fields)};

const struct value_form curves_form = {
    FORM_LIST, .name = "curves",
    .item = MAP("curves_of_parameter", curve_fields, curve_property_fields)};
const struct value_form modulate_form = {FORM_MAP, .name = "modulate", TABLES(modulate_fields)};
const struct value_form sends_form = {FORM_BY_NAME, .name = "sends",
                                      .item = NUMBER_AS(&send_field)};
static const struct value_form effect_form = {FORM_EFFECT, .name = "effect", TABLES(effect_fields)};
const struct value_form effects_form = {FORM_LIST, .name = "effects", .item = &effect_form};

const struct value_form node_form = {NODE_WITH("node", NULL)};

static const struct value_form *const up_down_form =
    ONE_OF(&number_form, MAP("up_down", up_down_fields));
static const struct value_form *const distance_curve_form = ONE_OF(&number_form, &curve_form);

const struct value_form *form_of_field(const struct field *field)
{
    switch (field->type) {
    case FIELD_FLAG:
        return field->words ? &word_form : &flag_form;
    case FIELD_WORD:
        return &word_form;
    case FIELD_WHOLE:
    case FIELD_NUMBER:
    case FIELD_DOUBLE:
    case FIELD_DURATION:
        return &number_form;
    case FIELD_RANGE:
    case FIELD_FLOAT_RANGE:
    case FIELD_DURATION_RANGE:
        return &range_form;
    case FIELD_UP_DOWN:
        return up_down_form;
    case FIELD_CURVE:
        return distance_curve_form;
    case FIELD_OTHER:
    case FIELD_GROUP:
        break;
    }
    return field->form;
}
