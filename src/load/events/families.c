#include "load/events/families.h"

#include <stdlib.h>

#include "base/text.h"
#include "load/audio/clip_groups.h"
#include "load/files/confine.h"
#include "load/files/paths.h"
#include "load/files/starred_path.h"
#include "load/nodes/templates.h"
#include "load/schema/schema.h"
#include "load/yaml/examples.h"
#include "model/ranges.h"

/* One file that a starred path matches. */
struct starred_file {
    const char *name; /* The file is for the event of this name. */
    const char *path;
    uint32_t combination;
    struct starred_file *next; /* This is the same member's next file. */
};

static size_t prefix_length(const struct symbol *family)
{
    return strlen(family->name) - 1;
}

/* Returns a struct starred_file for each file of each combination of labels. */
static struct array find_files(struct loader *loader, const struct symbol *family,
                               const struct selector_path *path)
{
    struct yaml_context *yaml = loader->yaml;
    struct array files = {0};
    for (uint32_t combination = 0; combination < path->selectors.combination_count; combination++) {
        if (!combination_is_complete(&path->selectors, combination) ||
            !count_values(yaml, path->written->location, 0))
            continue;
        struct starred_files found =
            starred_path_find(loader->files, selector_path_fill(loader, path, combination));
        for (uint32_t i = 0; i < found.texts.count; i++) {
            const char *text = ((const char **)found.texts.items)[i];
            const char *name =
                scratch_format(yaml, "%.*s%s", (int)prefix_length(family), family->name, text);
            *SCRATCH_PUSH(yaml, &files, struct starred_file) = (struct starred_file){
                scratch_compose(yaml, name),
                scratch_format(yaml, "%s%s%s", found.before, text, found.after),
                .combination = combination};
        }
    }
    return files;
}

/* Names */

static struct array names_of(struct loader *loader, const struct selector_path *path,
                             const struct array *files)
{
    struct names seen = {0};
    struct array names = {0};
    for (uint32_t i = 0; i < files->count; i++) {
        const struct starred_file *file = (const struct starred_file *)files->items + i;
        uint32_t known = seen.count;
        if (names_intern(&seen, &loader->yaml->scratch, file->name) < known)
            continue;
        const char *fault = name_fault(file->name, strlen(file->name), true);
        if (fault)
            warning(loader->yaml, path->written->location,
                    "\"%s\" is left out, as its event's name %s", file->path, fault);
        else
            *SCRATCH_PUSH(loader->yaml, &names, const char *) = file->name;
    }
    if (names.count > 1)
        qsort(names.items, names.count, sizeof(const char *), path_compare_naturally);
    return names;
}

struct array family_find_names(struct loader *loader, struct symbol *family)
{
    size_t before = mistake_count(loader->yaml);
    loader->current = family;
    const struct value *written = template_first_starred_path(loader, family->body);
    struct selector_path path;
    struct array files = {0};
    if (written && clip_path_parse_starred(loader, written, &path))
        files = find_files(loader, family, &path);
    if (files.count > 0)
        return names_of(loader, &path, &files);
    if (!written)
        mistake(loader->yaml, family->location,
                "the family \"%s\" needs a clip with a * in its path, as in {clip: %s.wav}; "
                "a bare path in a list is a glob",
                family->name, family->name);
    else if (mistake_count(loader->yaml) == before && !selector_path_skip_lost(loader, &path))
        selector_path_refuse(loader, &path);
    return (struct array){0};
}

void family_add_member(struct loader *loader, struct symbol *family, struct symbol *member)
{
    member->family = family;
    member->member_index = family->members.count;
    *SCRATCH_PUSH(loader->yaml, &family->members, struct symbol *) = member;
    *SCRATCH_PUSH(loader->yaml, &member->needs, struct need) =
        (struct need){family, .location = family->location};
}

/* Files */

static struct symbol *member_at(const struct symbol *family, uint32_t index)
{
    return ((struct symbol **)family->members.items)[index];
}

/* The files of one starred clip, sorted out to the members. */
struct sorted_files {
    struct selector_path *path;
    struct starred_file **of_member; /* Each member has a list. */
    struct examples lacking;         /* These members have no file under any label. */
};

static struct sorted_files sort_out(struct loader *loader, const struct symbol *family,
                                    struct selector_path *path)
{
    struct sorted_files sorted = {
        path, .of_member = SCRATCH_NEW(loader->yaml, struct starred_file *, family->members.count)};
    struct array files = find_files(loader, family, path);
    for (uint32_t i = 0; i < files.count; i++) {
        struct starred_file *file = (struct starred_file *)files.items + i;
        const struct symbol *member =
            symbol_find_in_bank(loader, TABLE_EVENTS, family->bank, file->name);
        if (!member || member->family != family ||
            !confine_allows(loader->files, path->written, file->path))
            continue;
        struct starred_file **list = &sorted.of_member[member->member_index];
        file->next = *list;
        *list = file;
    }
    return sorted;
}

/* Puts one member's files in the path, and counts those that it lacks. */
static void take_files(struct loader *loader, struct sorted_files *sorted,
                       const struct symbol *family, uint32_t index)
{
    struct selector_path *path = sorted->path;
    const char *name = member_at(family, index)->name;
    for (uint32_t i = 0; i < path->selectors.combination_count; i++)
        path->files[i] = (struct array){0};
    for (struct starred_file *file = sorted->of_member[index]; file; file = file->next)
        path->files[file->combination] = (struct array){(void *)&file->path, 1, 1};
    if (sorted->of_member[index])
        selector_path_count_missing(loader, path, name + prefix_length(family));
    else
        examples_add(&sorted->lacking, name);
}

static void warn_of_missing(struct loader *loader, const struct sorted_files *sorted)
{
    const struct value *written = sorted->path->written;
    uint32_t count = sorted->lacking.count;
    selector_path_warn(loader, sorted->path);
    if (count > 0)
        warning(loader->yaml, written->location,
                "\"%s\" has no file for %u event%s, and is skipped there: %s", written->text, count,
                count == 1 ? "" : "s", examples_list(loader->yaml, &sorted->lacking));
}

/* Definitions */

static void inherit(const struct symbol *family, struct symbol *member)
{
    struct event_def *def = member->definition;
    const struct node_def *root = def->root;
    *def = *(const struct event_def *)family->definition;
    def->id = member->id;
    def->root = root;
    member->listed = family->listed;
    member->posts = family->posts;
}

/* The node that holds a root's numbers lies above a starred clip, so it is the member's own. */
static void read_member_entry(struct loader *loader, const struct symbol *member)
{
    const struct node_def *root = ((const struct event_def *)member->definition)->root;
    if (!root || !member->member_entry)
        return;
    struct schema_part part = {node_fields, (void *)node_with_ranges(root), .inherits = true};
    schema_read_parts(loader->yaml, member->member_entry, &part, 1);
}

static void make_roots(struct loader *loader, struct symbol *family)
{
    struct starred_clip *starred = family->starred_clips.items;
    uint32_t count = family->starred_clips.count;
    struct array plan = template_plan(loader, family);
    struct sorted_files *sorted = SCRATCH_NEW(loader->yaml, struct sorted_files, count);
    for (uint32_t i = 0;
         i < count && count_values(loader->yaml, family->location, family->members.count); i++)
        sorted[i] = sort_out(loader, family, &starred[i].clips.path);
    for (uint32_t index = 0; index < family->members.count; index++) {
        struct symbol *member = loader->current = member_at(family, index);
        if (!count_values(loader->yaml, family->location, 0))
            break;
        for (uint32_t i = 0; i < count; i++)
            take_files(loader, &sorted[i], family, index);
        ((struct event_def *)member->definition)->root = template_instantiate(loader, &plan);
        read_member_entry(loader, member);
        loader->loading = (struct loading){0};
        if (family->audio_uses.count > 0)
            clip_groups_add_tree(loader, family);
    }
    family->faulty |= !count_values(loader->yaml, family->location, 0);
    for (uint32_t i = 0; i < count && !family->faulty; i++)
        warn_of_missing(loader, &sorted[i]);
}

void families_make_members(struct loader *loader)
{
    const struct symbol_table *families = &loader->tables[TABLE_FAMILIES];
    for (uint32_t i = 0; i < families->names.count; i++) {
        struct symbol *family = symbol_at(families, i);
        for (uint32_t index = 0; index < family->members.count; index++)
            inherit(family, member_at(family, index));
        if (family->members.count > 0 && !family->faulty && !loader->is_partial)
            make_roots(loader, family);
    }
}
