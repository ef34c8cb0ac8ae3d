noinst_LIBRARIES += libload.a
libload_a_SOURCES = \
	src/load/acoustics.c \
	src/load/actions.c src/load/actions.h \
	src/load/array.h \
	src/load/attenuations.c \
	src/load/blend.c \
	src/load/buses.c \
	src/load/catalog.c src/load/catalog.h \
	src/load/classes.c \
	src/load/clips.c src/load/clips.h \
	src/load/confine.c src/load/confine.h \
	src/load/definitions.c src/load/definitions.h \
	src/load/diagnostics.c src/load/diagnostics.h \
	src/load/document.c src/load/document.h \
	src/load/driver.c \
	src/load/property_inputs.c src/load/property_inputs.h \
	src/load/events.c src/load/events.h \
	src/load/extent.c src/load/extent.h \
	src/load/folders.c src/load/folders.h \
	src/load/form.c src/load/form.h \
	src/load/globs.c src/load/globs.h \
	src/load/kinds.h \
	src/load/load.c src/load/load.h \
	src/load/loader.c src/load/loader.h \
	src/load/lone_document.c src/load/lone_document.h \
	src/load/map.c src/load/map.h \
	src/load/map_check.c \
	src/load/mixes.c \
	src/load/modulation.c src/load/modulation.h \
	src/load/modulation_kinds.c \
	src/load/nodes.c src/load/nodes.h \
	src/load/number.c src/load/number.h \
	src/load/order.c src/load/order.h \
	src/load/origin.c src/load/origin.h \
	src/load/patches.c \
	src/load/paths.c src/load/paths.h \
	src/load/plugin_check.c src/load/plugin_check.h \
	src/load/plugins.c src/load/plugins.h \
	src/load/profile.h \
	src/load/profile_file.c src/load/profile_file.h \
	src/load/profile_read.c \
	src/load/profile_write.c \
	src/load/project.h \
	src/load/project_file.c \
	src/load/project_folder.c \
	src/load/random.c \
	src/load/reference.c \
	src/load/sections.c src/load/sections.h \
	src/load/sequence.c \
	src/load/settings.c \
	src/load/sources.c src/load/sources.h \
	src/load/summary.c src/load/summary.h \
	src/load/switch.c \
	src/load/syntax.c src/load/syntax.h \
	src/load/timeline.c \
	src/load/timeline_logic.c \
	src/load/channel_strip.c src/load/channel_strip.h \
	src/load/tuning.c src/load/tuning.h \
	src/load/value.c src/load/value.h \
	src/load/variables.c src/load/variables.h
