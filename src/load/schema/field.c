#include "load/schema/field.h"

#include "base/text.h"

const struct field *field_find(const struct field *table, const char *key)
{
    for (const struct field *field = table; field->key; field++) {
        if (ascii_casecmp(field->key, key) == 0)
            return field;
    }
    return NULL;
}
