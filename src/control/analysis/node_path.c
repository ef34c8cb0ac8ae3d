#include "control/analysis/node_path.h"

#include <stdio.h>

#include "base/macros.h"
#include "base/text.h"
#include "load/nodes/kinds.h"

/* Children count from 1, as a reader of the file would. */
static int print_step(char *text, size_t size, const struct model *model,
                      const struct node_def *def, uint32_t index)
{
    const char *kind = node_kind_name(def);
    struct child_description child = node_describe_child(model, def, index);
    if (child.is_hidden)
        return 0;
    if (child.has_no_brackets)
        return snprintf(text, size, "%s/", kind);
    if (!child.label)
        return snprintf(text, size, "%s[%u]/", kind, index + 1);
    return snprintf(text, size, "%s[%s]/", kind, child.label);
}

struct node_path node_path_of(const struct model *model, const struct voice_record *record,
                              uint32_t depth)
{
    const struct node_def *def = record->def->root;
    struct node_path path = {"", ""};
    char whole[(MAX_LISTED_DEPTH + 1) * (NAME_MAX_BYTES + 16)];
    size_t length = 0;
    for (uint32_t level = 0; level < MIN(depth, MAX_LISTED_DEPTH); level++) {
        uint32_t index = record->path[level];
        length += (size_t)print_step(whole + length, sizeof whole - length, model, def, index);
        struct child_description child = node_describe_child(model, def, index);
        if (child.has_region)
            snprintf(path.region, sizeof path.region, "%g..%g", child.from, child.to);
        def = def->children[index];
    }
    snprintf(whole + length, sizeof whole - length, "%s",
             depth > MAX_LISTED_DEPTH ? "..." : node_kind_name(def));
    text_clean(path.text, sizeof path.text, whole, false);
    return path;
}
