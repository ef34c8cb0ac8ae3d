#include "load/kinds.h"

void sequence_read(struct loader *loader, struct node_def *node, const struct value *content,
                   const struct value *map)
{
    const struct value *const *items = node_read_list(loader, node, content);
    double *delays = NULL;
    for (uint32_t i = 0; i < node->child_count; i++) {
        double delay = 0;
        form_double(loader, items[i], node_child_fields[NODE_SEQUENCE], "delay_after", &delay);
        if (delay == 0)
            continue;
        if (!delays)
            delays = MODEL_NEW(loader, double, node->child_count);
        delays[i] = delay;
    }
    node->sequence.delays_after = delays;
    if (!node->sequence.step)
        form_forbid(loader, map, "reset_after", "without \"step: true\"");
}
