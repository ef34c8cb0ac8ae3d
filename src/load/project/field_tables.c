#include "load/project/field_tables.h"

#include "load/nodes/kinds.h"

static const struct field *const common_tables[] = {
    project_fields,     settings_fields,    parameter_fields,
    selector_fields,    driver_fields,      up_down_fields,
    automation_fields,  node_fields,        class_fields,
    envelope_fields,    event_fields,       tempo_fields,
    action_fields,      attenuation_fields, curve_property_fields,
    modulate_fields,    curve_fields,       routing_fields,
    bus_fields,         master_fields,      modulation_fields,
    control_fields,     generator_fields,   follower_fields,
    kind_fields,        patch_fields,       patch_input_fields,
    effect_fields,      sidechain_fields,   mix_fields,
    stage_fields,       acoustics_fields,   acoustics_settings_fields,
    preset_fields,      zone_fields,        portal_fields,
    bank_fields,        bank_file_fields,   bank_acoustics_fields,
    loading_fields,     fallback_fields,    group_fields,
    convolution_fields, curve_point_fields, tempo_change_fields,
};

const struct field *field_table_at(size_t index)
{
    if (index < COUNT_OF(common_tables))
        return common_tables[index];
    index -= COUNT_OF(common_tables);
    if (index < ACTION_TYPE_COUNT)
        return action_type_fields[index];
    index -= ACTION_TYPE_COUNT;
    for (int kind = 0; kind < WRITTEN_KIND_COUNT; kind++) {
        const struct node_reader *reader = node_readers[kind];
        if (index-- == 0)
            return reader->fields;
        if (reader->child_fields && index-- == 0)
            return reader->child_fields;
        for (const struct field *const *table = reader->nested_fields; table && *table; table++) {
            if (index-- == 0)
                return *table;
        }
    }
    return NULL;
}
