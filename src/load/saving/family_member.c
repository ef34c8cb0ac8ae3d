#include "load/saving/family_member.h"

#include <string.h>

#include "base/text.h"
#include "load/saving/source_edits.h"

/* A star stands for the member only in the path of a clip. A bare path in a list is a glob. */
enum role { ROLE_OTHER, ROLE_NODE, ROLE_CASES };

static enum role role_of(const struct source_entry *entry, enum role of_owner)
{
    if (!entry->key || source_is_merge(entry))
        return of_owner == ROLE_CASES ? ROLE_CASES : ROLE_OTHER;
    if (of_owner == ROLE_CASES || ascii_casecmp(entry->name, "clip") == 0 ||
        ascii_casecmp(entry->name, "default") == 0)
        return ROLE_NODE;
    return ascii_casecmp(entry->name, "switch") == 0 ? ROLE_CASES : ROLE_OTHER;
}

static bool has_star(struct source_node *node, enum role role)
{
    node = source_resolve(node);
    bool has = role == ROLE_NODE && strchr(node->text, '*');
    for (const struct source_entry *entry = node->entries; !has && entry; entry = entry->next)
        has = entry->unedited && has_star(entry->unedited, role_of(entry, role));
    return has;
}

/* The entry's value is a copy. An alias stays one unless it leads to a star. */
static void fill_stars(struct source_tree *tree, struct source_entry *entry, enum role role,
                       const char *text)
{
    if (!has_star(entry->value, role))
        return;
    struct source_node *node = source_own_value(tree, entry);
    const char *star = strchr(node->text, '*');
    if (star) {
        node->text = scratch_format(tree->yaml, "%.*s%s%s", (int)(star - node->text), node->text,
                                    text, star + 1);
        node->end = node->content;
    }
    for (struct source_entry *each = node->entries; each; each = each->next) {
        fill_stars(tree, each, role_of(each, role), text);
        each->unedited = each->value;
    }
}

struct source_entry *family_member_entry(struct source_tree *tree, struct source_node *events,
                                         const char *family, const char *member)
{
    struct source_entry *entry = source_own_name(tree, events, member);
    const struct source_entry *written =
        source_find(tree, events, (struct source_key){family, true, .is_unedited = true});
    if (entry->value->is_null && written) {
        entry->value = source_copy(tree, written->unedited);
        fill_stars(tree, entry, ROLE_NODE, member + strlen(family) - 1);
    }
    return entry;
}

/* What a reference leads to has not been edited. */
bool family_member_is_same(const struct node_def *a, const struct node_def *b)
{
    bool is_same = a->kind == b->kind && a->child_count == b->child_count &&
                   (a->kind != NODE_CLIP || a->clip.clip->id == b->clip.clip->id);
    bool is_reference = a->kind == NODE_SOUND || a->kind == NODE_EVENT;
    for (uint32_t i = 0; is_same && !is_reference && i < a->child_count; i++)
        is_same = family_member_is_same(a->children[i], b->children[i]);
    return is_same;
}
