#include "load/variables/selector_path.h"

#include "base/spelling.h"
#include "base/text.h"
#include "load/files/confine.h"
#include "load/files/listing.h"
#include "load/yaml/examples.h"

/* Parsing */

static struct symbol *find_selector(const struct loader *loader, const char *name)
{
    struct symbol *variable = symbol_find(loader, TABLE_VARIABLES, name);
    return variable && (variable->labels.count > 0 || variable->faulty) ? variable : NULL;
}

static const char *composed_name(struct loader *loader, const char *at, size_t length)
{
    return scratch_compose(loader->yaml, arena_text(&loader->yaml->scratch, at, length));
}

bool path_selectors_add(struct loader *loader, struct path_selectors *selectors,
                        const struct variable_def *def, struct location location)
{
    for (uint32_t i = 0; i < selectors->count; i++) {
        if (selectors->defs[i] == def)
            return true;
    }
    uint64_t combinations = (uint64_t)selectors->combination_count * (def->label_count + 1);
    if (selectors->count == MAX_PATH_SELECTORS) {
        mistake(loader->yaml, location, "this needs more than %d selectors", MAX_PATH_SELECTORS);
        return false;
    }
    if (combinations > MAX_COMBINATIONS) {
        mistake(loader->yaml, location,
                "the labels of these selectors combine in more than %d ways", MAX_COMBINATIONS);
        return false;
    }
    selectors->defs[selectors->count++] = def;
    selectors->combination_count = (uint32_t)combinations;
    return true;
}

static struct selector_path plain_path(const struct value *written)
{
    return (struct selector_path){written, .selectors.combination_count = 1};
}

bool selector_path_parse(struct loader *loader, const struct value *written,
                         struct selector_path *path)
{
    *path = plain_path(written);
    size_t length = 0;
    for (const char *at = value_as_written(written); (at = text_find_bracketed(at, &length));) {
        const char *name = composed_name(loader, at, length);
        struct symbol *selector = find_selector(loader, name);
        uint32_t before = path->selectors.count;
        if (!selector) {
            path->other_name = path->other_name ? path->other_name : name;
        } else if (selector->faulty) {
            mistake_again(loader->yaml);
            return false;
        } else if (!path_selectors_add(loader, &path->selectors, selector->definition,
                                       written->location)) {
            return false;
        } else if (path->selectors.count > before) {
            path->symbols[before] = selector;
        }
    }
    uint32_t count = path->selectors.combination_count;
    path->files = SCRATCH_NEW(loader->yaml, struct array, count);
    return count_values(loader->yaml, written->location, count - 1);
}

static const char *label_of(const struct selector_path *path, const struct symbol *selector,
                            uint32_t combination)
{
    uint32_t i = 0;
    while (path->symbols[i] != selector)
        i++;
    return selector->labels.texts[combination_split(&path->selectors, combination).of[i]];
}

const struct value *selector_path_fill(struct loader *loader, const struct selector_path *path,
                                       uint32_t combination)
{
    const char *filled = "", *rest = value_as_written(path->written);
    size_t length = 0;
    for (const char *at = rest; (at = text_find_bracketed(at, &length));) {
        const struct symbol *selector = find_selector(loader, composed_name(loader, at, length));
        if (!selector)
            continue;
        filled = scratch_format(loader->yaml, "%s%.*s%s", filled, (int)(at - 1 - rest), rest,
                                label_of(path, selector, combination));
        rest = at + length + 1;
    }
    struct value *value = SCRATCH_NEW(loader->yaml, struct value, 1);
    *value = *path->written;
    value->uncomposed = scratch_format(loader->yaml, "%s%s", filled, rest);
    value->text = scratch_compose(loader->yaml, value->uncomposed);
    return value;
}

/* Missing files */

static const char *missing_name(struct loader *loader, const struct selector_path *path,
                                uint32_t combination, const char *star)
{
    const char *text = selector_path_fill(loader, path, combination)->text;
    int before = (int)strcspn(text, "*");
    return star ? scratch_format(loader->yaml, "%.*s%s%s", before, text, star, text + before + 1)
                : text;
}

void selector_path_count_missing(struct loader *loader, struct selector_path *path,
                                 const char *star)
{
    const struct path_selectors *selectors = &path->selectors;
    for (uint32_t combination = 0; combination < selectors->combination_count; combination++) {
        if (path->files[combination].count > 0 || !combination_is_complete(selectors, combination))
            continue;
        struct label_indexes indexes = combination_split(selectors, combination);
        for (uint32_t i = 0; i < selectors->count; i++) {
            struct examples *missing = ARRAY_REACH(&path->missing[i], &loader->yaml->scratch,
                                                   struct examples, indexes.of[i]);
            examples_add(missing, examples_are_full(missing)
                                      ? NULL
                                      : missing_name(loader, path, combination, star));
        }
    }
}

void selector_path_warn(struct loader *loader, const struct selector_path *path)
{
    for (uint32_t i = 0; i < path->selectors.count; i++) {
        const struct examples *missing = path->missing[i].items;
        for (uint32_t label = 0; label < path->missing[i].count; label++) {
            uint32_t count = missing[label].count;
            if (count > 0)
                warning(loader->yaml, path->written->location, "the %s \"%s\" lacks %u file%s: %s",
                        path->symbols[i]->name, path->symbols[i]->labels.texts[label], count,
                        count == 1 ? "" : "s", examples_list(loader->yaml, &missing[label]));
        }
    }
}

static void refuse_other_name(struct loader *loader, const struct selector_path *path)
{
    const struct symbol_table *variables = &loader->tables[TABLE_VARIABLES];
    mistake(loader->yaml, path->written->location,
            "no file matches \"%s\", and \"%s\" is no selector or labeled parameter",
            path->written->text, path->other_name);
    struct spelling *spelling = suggest(loader->yaml, path->other_name, variables->names.count);
    for (uint32_t i = 0; spelling && i < variables->names.count; i++) {
        if (symbol_at(variables, i)->labels.count > 0)
            spelling_offer(spelling, symbol_at(variables, i)->name);
    }
}

void selector_path_refuse(struct loader *loader, const struct selector_path *path)
{
    if (path->other_name) {
        refuse_other_name(loader, path);
        return;
    }
    const struct value *first = selector_path_fill(loader, path, 0);
    const char *nearest =
        strpbrk(first->text, "*?[") ? NULL : confine_read_path(loader->files, first);
    mistake(loader->yaml, path->written->location, "no file matches \"%s\"%s", path->written->text,
            path->selectors.count > 0 ? " under any label" : "");
    if (nearest)
        path_suggest(loader->files, nearest);
}

bool selector_path_skip_lost(struct loader *loader, const struct selector_path *path)
{
    if (path->other_name || !loader->files->record->skips_missing)
        return false;
    warning(loader->yaml, path->written->location, "no file matches \"%s\", so it is skipped",
            path->written->text);
    return true;
}

/* Finding files */

static bool find_files(struct loader *loader, struct selector_path *path, enum path_kind kind)
{
    size_t before = mistake_count(loader->yaml);
    bool has_any = false;
    for (uint32_t i = 0; path->selectors.count > 0 && i < path->selectors.combination_count; i++) {
        if (combination_is_complete(&path->selectors, i))
            path->files[i] = glob_find(loader->files, selector_path_fill(loader, path, i), kind);
        has_any |= path->files[i].count > 0;
    }
    if (mistake_count(loader->yaml) > before)
        return false;
    if (!has_any && kind != PATH_OF_ANY_FILES && selector_path_skip_lost(loader, path))
        return true;
    if (!has_any) {
        selector_path_refuse(loader, path);
        return false;
    }
    selector_path_count_missing(loader, path, NULL);
    selector_path_warn(loader, path);
    return true;
}

/* A real file may be called "<take>.wav", whatever the selectors are called. */
bool selector_path_read(struct loader *loader, const struct value *written, enum path_kind kind,
                        struct selector_path *path)
{
    *path = plain_path(written);
    bool has_name =
        value_is(written, VALUE_TEXT) && text_find_bracketed(written->text, &(size_t){0});
    size_t before = mistake_count(loader->yaml);
    if (!has_name || glob_find(loader->files, written, kind).count > 0)
        return true;
    if (mistake_count(loader->yaml) > before || !selector_path_parse(loader, written, path))
        return false;
    return (path->selectors.count == 0 && !path->other_name) || find_files(loader, path, kind);
}

uint32_t selector_path_choose(const struct selector_path *path, uint32_t combination)
{
    struct tried_combinations tried = combination_tried(&path->selectors, combination);
    if (tried.own == NO_ID || path->files[tried.own].count > 0)
        return tried.own;
    return path->files[tried.fallback].count > 0 ? tried.fallback : NO_ID;
}
