noinst_LIBRARIES += libload.a
libload_a_SOURCES = \
	src/load/load.c src/load/load.h \
	src/load/audio/audio_files.c src/load/audio/audio_files.h \
	src/load/audio/clip_groups.c src/load/audio/clip_groups.h \
	src/load/audio/lost_members.c src/load/audio/lost_members.h \
	src/load/context/loader.h \
	src/load/context/options.h \
	src/load/context/order.c src/load/context/order.h \
	src/load/context/symbols.c src/load/context/symbols.h \
	src/load/events/actions.c src/load/events/actions.h \
	src/load/events/classes.c src/load/events/classes.h \
	src/load/events/events.c src/load/events/events.h \
	src/load/events/families.c src/load/events/families.h \
	src/load/events/groups.c src/load/events/groups.h \
	src/load/events/summary.c src/load/events/summary.h \
	src/load/files/audio_names.c src/load/files/audio_names.h \
	src/load/files/confine.c src/load/files/confine.h \
	src/load/files/dependencies.c src/load/files/dependencies.h \
	src/load/files/folder_cache.c src/load/files/folder_cache.h \
	src/load/files/globs.c src/load/files/globs.h \
	src/load/files/json.c src/load/files/json.h \
	src/load/files/listing.c src/load/files/listing.h \
	src/load/files/paths.c src/load/files/paths.h \
	src/load/files/project_files.h \
	src/load/files/record.c src/load/files/record.h \
	src/load/files/starred_path.c src/load/files/starred_path.h \
	src/load/json_schema/json_schema.c src/load/json_schema/json_schema.h \
	src/load/json_schema/json_writer.c src/load/json_schema/json_writer.h \
	src/load/json_schema/scalars.c src/load/json_schema/scalars.h \
	src/load/json_schema/variants.c src/load/json_schema/variants.h \
	src/load/mixing/buses.c src/load/mixing/buses.h \
	src/load/mixing/channel_strip.c src/load/mixing/channel_strip.h \
	src/load/mixing/mixes.c src/load/mixing/mixes.h \
	src/load/mixing/modulation.c src/load/mixing/modulation.h \
	src/load/mixing/modulation_kinds.c src/load/mixing/modulation_kinds.h \
	src/load/mixing/patches.c src/load/mixing/patches.h \
	src/load/mixing/property_inputs.c src/load/mixing/property_inputs.h \
	src/load/mixing/type_settings.c src/load/mixing/type_settings.h \
	src/load/music/markers.c src/load/music/markers.h \
	src/load/music/tempo_reader.c src/load/music/tempo_reader.h \
	src/load/music/transitions.c src/load/music/transitions.h \
	src/load/nodes/blend.c \
	src/load/nodes/child_lists.c src/load/nodes/child_lists.h \
	src/load/nodes/clip.c \
	src/load/nodes/clip_path.c src/load/nodes/clip_path.h \
	src/load/nodes/clips.c src/load/nodes/clips.h \
	src/load/nodes/kinds.c src/load/nodes/kinds.h \
	src/load/nodes/layers.c \
	src/load/nodes/node_reader.c src/load/nodes/node_reader.h \
	src/load/nodes/nodes.c src/load/nodes/nodes.h \
	src/load/nodes/path_switch.c src/load/nodes/path_switch.h \
	src/load/nodes/random.c \
	src/load/nodes/reference.c \
	src/load/nodes/scatter.c \
	src/load/nodes/segment.c src/load/nodes/segment.h \
	src/load/nodes/sequence.c \
	src/load/nodes/subtree.c src/load/nodes/subtree.h \
	src/load/nodes/switch.c \
	src/load/nodes/templates.c src/load/nodes/templates.h \
	src/load/nodes/timeline.c \
	src/load/nodes/timeline_logic.c src/load/nodes/timeline_logic.h \
	src/load/plugins/plugin_check.c src/load/plugins/plugin_check.h \
	src/load/plugins/plugins.c src/load/plugins/plugins.h \
	src/load/profiles/profile.h \
	src/load/profiles/profile_file.c src/load/profiles/profile_file.h \
	src/load/profiles/profile_read.c \
	src/load/profiles/profile_write.c \
	src/load/project/banks.c src/load/project/banks.h \
	src/load/project/compile.c src/load/project/compile.h \
	src/load/project/definitions.c src/load/project/definitions.h \
	src/load/project/field_tables.c src/load/project/field_tables.h \
	src/load/project/members.c src/load/project/members.h \
	src/load/project/partial_load.c src/load/project/partial_load.h \
	src/load/project/project_file.c src/load/project/project_file.h \
	src/load/project/project_folder.c src/load/project/project_folder.h \
	src/load/project/settings.c src/load/project/settings.h \
	src/load/project/subtitles.c src/load/project/subtitles.h \
	src/load/project/symbol_index.c src/load/project/symbol_index.h \
	src/load/project/text_files.c src/load/project/text_files.h \
	src/load/saving/edited_load.c src/load/saving/edited_load.h \
	src/load/saving/file_replacement.c src/load/saving/file_replacement.h \
	src/load/saving/mixer_values.c src/load/saving/mixer_values.h \
	src/load/saving/numerals.c src/load/saving/numerals.h \
	src/load/saving/save.c src/load/saving/save.h \
	src/load/saving/source_edits.c src/load/saving/source_edits.h \
	src/load/saving/source_parser.c \
	src/load/saving/source_tree.c src/load/saving/source_tree.h \
	src/load/saving/source_writer.c src/load/saving/source_writer.h \
	src/load/saving/text_encoding.c src/load/saving/text_encoding.h \
	src/load/saving/value_edit.c src/load/saving/value_edit.h \
	src/load/schema/acoustics_fields.c \
	src/load/schema/curve_reader.c src/load/schema/curve_reader.h \
	src/load/schema/field.c src/load/schema/field.h \
	src/load/schema/field_rows.h \
	src/load/schema/fields.h \
	src/load/schema/form.c src/load/schema/form.h \
	src/load/schema/mixer_fields.c \
	src/load/schema/number.c src/load/schema/number.h \
	src/load/schema/project_fields.c \
	src/load/schema/schema.c src/load/schema/schema.h \
	src/load/space/acoustics.c src/load/space/acoustics.h \
	src/load/space/attenuations.c src/load/space/attenuations.h \
	src/load/space/exposure.c src/load/space/exposure.h \
	src/load/space/floors.c src/load/space/floors.h \
	src/load/space/impulse.c src/load/space/impulse.h \
	src/load/space/map_check.c src/load/space/map_check.h \
	src/load/variables/conditions.c src/load/variables/conditions.h \
	src/load/variables/driver.c src/load/variables/driver.h \
	src/load/variables/labels_in_use.c src/load/variables/labels_in_use.h \
	src/load/variables/selector_path.c src/load/variables/selector_path.h \
	src/load/variables/variable_use.c src/load/variables/variable_use.h \
	src/load/variables/variables.c src/load/variables/variables.h \
	src/load/yaml/array.h \
	src/load/yaml/context.c src/load/yaml/context.h \
	src/load/yaml/diagnostics.c src/load/yaml/diagnostics.h \
	src/load/yaml/document.c src/load/yaml/document.h \
	src/load/yaml/document_file.c src/load/yaml/document_file.h \
	src/load/yaml/examples.c src/load/yaml/examples.h \
	src/load/yaml/syntax.c src/load/yaml/syntax.h \
	src/load/yaml/value.c src/load/yaml/value.h \
	src/load/yaml/value_copy.c src/load/yaml/value_copy.h
