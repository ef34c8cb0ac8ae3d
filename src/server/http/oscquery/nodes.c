#include "server/http/oscquery/nodes.h"

#include <string.h>

enum { ACCESS_READ = 1, ACCESS_WRITE = 2 };

/* Jansson's functions take over the values that they are given, and fail on any NULL. So one check
 * at the end of a chain of them covers all. */
static bool put(json_t *object, const char *key, json_t *value)
{
    return json_object_set_new_nocheck(object, key, value) == 0;
}

static json_t *appended(json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *number_of(char type, double number)
{
    return type == 'i' ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *value_of(const struct entry *entry)
{
    json_t *array = json_array();
    for (size_t i = 0; entry->description.types[i]; i++) {
        const struct osc_argument *argument = &entry->value[i];
        array = appended(array, argument->type == OSC_TEXT
                                    ? json_string(argument->text)
                                    : number_of(entry->description.types[i], argument->number));
    }
    return array;
}

static json_t *range_of(const struct description *description)
{
    char type = description->types[0];
    if (description->choice_count == 0)
        return json_pack("{so,so}", "MIN", number_of(type, description->min), "MAX",
                         number_of(type, description->max));
    json_t *choices = json_array();
    for (uint32_t i = 0; i < description->choice_count; i++)
        choices = appended(choices, json_string(description->words[i]));
    return json_pack("{so}", "VALS", choices);
}

static const char *unit_of(const struct description *description)
{
    static const char *const standard[][2] = {
        {"dB", "gain.db"}, {"Hz", "time.hz"}, {"s", "time.second"}};
    for (size_t i = 0; i < COUNT_OF(standard); i++) {
        if (strcmp(description->unit, standard[i][0]) == 0)
            return standard[i][1];
    }
    return description->unit;
}

static json_t *for_each_argument(const struct description *description, json_t *value)
{
    json_t *array = json_array();
    for (const char *type = description->types; *type; type++)
        array = appended(array, json_incref(value));
    json_decref(value);
    return array;
}

static bool put_arguments(json_t *node, const struct entry *entry)
{
    const struct description *its = &entry->description;
    bool well = put(node, "TYPE", json_string(its->types));
    if (entry->value)
        well &= put(node, "VALUE", value_of(entry));
    if (its->has_range || its->choice_count > 0)
        well &= put(node, "RANGE", for_each_argument(its, range_of(its)));
    if (its->has_range && its->is_writable)
        well &= put(node, "CLIPMODE", for_each_argument(its, json_string("both")));
    if (its->unit && its->unit[0])
        well &= put(node, "UNIT", for_each_argument(its, json_string(unit_of(its))));
    return well;
}

/* Some clients label a control with its description alone, so that begins with the name. */
static bool put_entry(json_t *node, const struct entry *entry)
{
    const struct description *its = &entry->description;
    int access = its->is_readable * ACCESS_READ | its->is_writable * ACCESS_WRITE;
    const char *name = strrchr(entry->address, '/') + 1;
    return put(node, "ACCESS", json_integer(access)) &&
           put(node, "DESCRIPTION", json_sprintf("%s: %s", name, entry->help)) &&
           (!its->types || put_arguments(node, entry));
}

static json_t *new_node(const char *address, size_t length)
{
    return json_pack("{ss%,si}", "FULL_PATH", address, length, "ACCESS", 0);
}

static json_t *contents_of(json_t *node)
{
    if (!json_object_get(node, "CONTENTS"))
        put(node, "CONTENTS", json_object());
    return json_object_get(node, "CONTENTS");
}

/* Makes the nodes on the way from the one whose path is `at` bytes long. */
static json_t *descend(json_t *node, const char *address, size_t at)
{
    while (address[at]) {
        const char *name = address + at + 1;
        size_t length = strcspn(name, "/");
        at += 1 + length;
        json_t *contents = contents_of(node);
        if (!json_object_getn(contents, name, length))
            json_object_setn_new(contents, name, length, new_node(address, at));
        node = json_object_getn(contents, name, length);
    }
    return node;
}

json_t *nodes_of(const struct subtree *subtree, const char *path)
{
    json_t *top = subtree->has_failed ? NULL : new_node(path[0] ? path : "/", MAX(strlen(path), 1));
    for (const struct entry *entry = subtree->first; top && entry; entry = entry->next) {
        if (entry_exists(entry) && !put_entry(descend(top, entry->address, strlen(path)), entry)) {
            json_decref(top);
            return NULL;
        }
    }
    return top;
}
