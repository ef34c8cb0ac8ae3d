#include "engine/nodes/kinds.h"

const struct node_type *const node_types[NODE_KIND_COUNT] = {
    [NODE_CLIP] = &clip_type,         [NODE_RANDOM] = &random_type,
    [NODE_SEQUENCE] = &sequence_type, [NODE_LAYERS] = &layers_type,
    [NODE_SWITCH] = &switch_type,     [NODE_BLEND] = &blend_type,
    [NODE_TIMELINE] = &timeline_type, [NODE_SOUND] = &layers_type, /* of one child */
    [NODE_EVENT] = &layers_type,                                   /* likewise; its `set` is seen
                                                                                                    from below */
};
