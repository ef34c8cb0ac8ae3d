#include "control/dispatch/tree.h"

#include <string.h>

#include "base/spelling.h"

static struct span first_part(const char *path)
{
    return (struct span){path, strcspn(path, "/")};
}

const struct branch *tree_child(const struct branch *branch, struct span word)
{
    const struct branch *child = branch->first_child;
    while (child && !(child->word && text_equals(child->word, word.text, word.length)))
        child = child->next;
    return child;
}

static const struct branch *slot_child(const struct branch *branch)
{
    const struct branch *child = branch->first_child;
    while (child && child->word)
        child = child->next;
    return child;
}

static struct branch *add_child(struct arena *arena, struct branch *branch, struct span part)
{
    enum slot slot = slot_named(part);
    struct branch **link = &branch->first_child;
    for (; *link; link = &(*link)->next) {
        if ((*link)->word ? text_equals((*link)->word, part.text, part.length) : slot != SLOT_NONE)
            return *link;
    }
    *link = ARENA_NEW(arena, struct branch, 1);
    (*link)->slot = slot;
    (*link)->word = slot == SLOT_NONE ? arena_text(arena, part.text, part.length) : NULL;
    return *link;
}

static void add_row(struct arena *arena, struct branch *root, const struct address *row,
                    size_t index)
{
    struct branch *branch = root, *verb = root;
    for (const char *path = row->shape; *path; path += 1 + first_part(path + 1).length) {
        branch = add_child(arena, branch, first_part(path + 1));
        branch->rows_below[index / 64] |= UINT64_C(1) << index % 64;
        if (branch->word && !(verb->word && strcmp(verb->word, "clear") == 0))
            verb = branch;
    }
    branch->row = row;
    if (row->form == FORM_TRIGGER || row->form == FORM_ACTION)
        *(verb == branch ? &verb->is_verb_of_row : &verb->is_verb_of_children) = true;
}

struct branch *tree_build(struct arena *arena, const struct address *rows, size_t count)
{
    struct branch *root = ARENA_NEW(arena, struct branch, 1);
    for (size_t i = 0; i < count; i++)
        add_row(arena, root, &rows[i], i);
    return root;
}

static bool refuse_word(const struct branch *branch, struct span word, struct call *call)
{
    struct spelling spelling = spelling_start(word.text, word.length);
    for (const struct branch *child = branch->first_child; child; child = child->next)
        spelling_offer(&spelling, child->word);
    int length = (int)spelling.length;
    if (!branch->first_child)
        return call_refuse(call, ERROR_UNKNOWN_ADDRESS, "the address should end before \"%.*s\"",
                           length, word.text);
    return call_refuse(call, ERROR_UNKNOWN_ADDRESS, "\"%.*s\" is unknown%s", length, word.text,
                       spelling_hint(spelling.nearest).text);
}

bool tree_resolve(const struct branch *from, const char *path, struct call *call)
{
    for (const struct branch *branch = from;;) {
        struct span part = first_part(path);
        const struct branch *child = tree_child(branch, part);
        if (!child && !(child = slot_child(branch)))
            return refuse_word(branch, part, call);
        if (slot_takes_rest(child->slot))
            part.length = strlen(path);
        call->branch = branch = child;
        if (!child->word && !slot_fill(call, child->slot, part))
            return false;

        if (path[part.length] == '\0')
            return branch->row ||
                   call_refuse(call, ERROR_UNKNOWN_ADDRESS, "the address is unfinished");
        path += part.length + 1;
    }
}
