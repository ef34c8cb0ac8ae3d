#include "load/yaml/examples.h"

const char *examples_list(struct yaml_context *yaml, const struct examples *examples)
{
    const char *list = "";
    for (uint32_t i = 0; i < examples->count && i < MOST_EXAMPLES; i++)
        list = scratch_format(yaml, "%s%s\"%s\"", list, i ? ", " : "", examples->first[i]);
    return examples->count > MOST_EXAMPLES ? scratch_format(yaml, "%s, ...", list) : list;
}
