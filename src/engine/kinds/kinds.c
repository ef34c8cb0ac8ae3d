#include "engine/kinds/kinds.h"

#define NODE_TYPE_ROW(NAME, name) [NODE_##NAME] = &name##_node,

const struct node_types node_types = {
    .of_kind = {[NODE_SEGMENT] = &segment_node,
                [NODE_SEGMENT_LOOP] = &segment_loop_node,
                NODE_KINDS(NODE_TYPE_ROW)},
    .top = &top_node,
    .gate = &gate_node,
};
