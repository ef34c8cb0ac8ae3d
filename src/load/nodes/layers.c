/* A layers node plays all of its children at once. */
#include "load/nodes/node_reader.h"

static const struct field fields[] = {
    {"layers", .form = LIST_OF(&node_form), .help = "Starts all of these nodes on the same frame."},
    {0},
};

const struct node_reader layers_reader = {
    .noun = "layers",
    .fields = fields,
    .begin = node_begin_list,
    .plays_all_children = true,
};
