#include "engine/nodes/kinds.h"

/* A reference to a sound or an event is layers of one child. Its `set` is seen from below. */
const struct node_type *const node_types[NODE_KIND_COUNT] = {
    [NODE_CLIP] = &clip_type,         [NODE_RANDOM] = &random_type,
    [NODE_SEQUENCE] = &sequence_type, [NODE_LAYERS] = &layers_type,
    [NODE_SWITCH] = &switch_type,     [NODE_BLEND] = &blend_type,
    [NODE_TIMELINE] = &timeline_type, [NODE_SOUND] = &layers_type,
    [NODE_EVENT] = &layers_type,
};
