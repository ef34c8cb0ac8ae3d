#include "load/events/groups.h"

#include <math.h>

#include "load/schema/schema.h"

static void read_group(struct loader *loader, struct symbol *group)
{
    struct group_def *def = group->definition;
    const struct value *body = group->body, *when_full = value_get(body, "when_full");
    schema_read(loader->yaml, body, group_fields, def);
    def->expire = INFINITY;
    if (!value_is_word(value_get(body, "expire"), "never"))
        schema_double(loader->yaml, body, group_fields, "expire", &def->expire);
    if (when_full && !value_is_word(when_full, "drop"))
        return;
    schema_forbid(loader->yaml, body, "gap", "without \"when_full: queue\"");
    schema_forbid(loader->yaml, body, "expire", "without \"when_full: queue\"");
}

void groups_read(struct loader *loader)
{
    symbols_read_each(loader, SYMBOL_GROUP, read_group);
}
