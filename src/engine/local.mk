noinst_LIBRARIES += libengine.a
libengine_a_SOURCES = \
	src/engine/batches.c src/engine/batches.h \
	src/engine/commands.c src/engine/commands.h \
	src/engine/engine.c src/engine/engine.h \
	src/engine/modules.h \
	src/engine/buses/buses.c src/engine/buses/buses.h \
	src/engine/buses/buses_reload.c \
	src/engine/buses/channel_strip.c src/engine/buses/channel_strip.h \
	src/engine/core/budget.h \
	src/engine/core/change_log.h \
	src/engine/core/clock.h \
	src/engine/core/dormant.c src/engine/core/dormant.h \
	src/engine/core/properties.h \
	src/engine/core/reload.h \
	src/engine/core/reports.c src/engine/core/reports.h \
	src/engine/faders/event_faders.c src/engine/faders/event_faders.h \
	src/engine/kinds/action.c \
	src/engine/kinds/blend.c \
	src/engine/kinds/clip.c \
	src/engine/kinds/gate.c \
	src/engine/kinds/kinds.c src/engine/kinds/kinds.h \
	src/engine/kinds/layers.c \
	src/engine/kinds/random.c \
	src/engine/kinds/reference.c \
	src/engine/kinds/scatter.c \
	src/engine/kinds/segment.c \
	src/engine/kinds/sequence.c \
	src/engine/kinds/switch.c src/engine/kinds/switch.h \
	src/engine/kinds/switch_transitions.c \
	src/engine/kinds/timeline.c src/engine/kinds/timeline.h \
	src/engine/kinds/timeline_ahead.c \
	src/engine/kinds/timeline_children.c \
	src/engine/kinds/timeline_layout.c \
	src/engine/kinds/top.c \
	src/engine/modulation/client_routing.h \
	src/engine/modulation/generator.c src/engine/modulation/generator.h \
	src/engine/modulation/mixes.c src/engine/modulation/mixes.h \
	src/engine/modulation/mixes_reload.c \
	src/engine/modulation/modulation_sum.c src/engine/modulation/modulation_sum.h \
	src/engine/modulation/modulators.c src/engine/modulation/modulators.h \
	src/engine/modulation/modulators_reload.c \
	src/engine/music/ends.c src/engine/music/ends.h \
	src/engine/music/entries.c src/engine/music/entries.h \
	src/engine/music/joins.c src/engine/music/joins.h \
	src/engine/music/leaving.c src/engine/music/leaving.h \
	src/engine/music/planner.c src/engine/music/planner.h \
	src/engine/music/seams.c src/engine/music/seams.h \
	src/engine/nodes/beats.c src/engine/nodes/beats.h \
	src/engine/nodes/bookmarks.c src/engine/nodes/bookmarks.h \
	src/engine/nodes/cues.c src/engine/nodes/cues.h \
	src/engine/nodes/emissions.c src/engine/nodes/emissions.h \
	src/engine/nodes/fade_level.c src/engine/nodes/fade_level.h \
	src/engine/nodes/fades.c src/engine/nodes/fades.h \
	src/engine/nodes/gain_line.c src/engine/nodes/gain_line.h \
	src/engine/nodes/grid.c src/engine/nodes/grid.h \
	src/engine/nodes/key_off.c src/engine/nodes/key_off.h \
	src/engine/nodes/length.c src/engine/nodes/length.h \
	src/engine/nodes/loading.c src/engine/nodes/loading.h \
	src/engine/nodes/node.c src/engine/nodes/node.h \
	src/engine/nodes/node_inputs.c src/engine/nodes/node_inputs.h \
	src/engine/nodes/node_properties.c src/engine/nodes/node_properties.h \
	src/engine/nodes/node_type.h \
	src/engine/nodes/player.c src/engine/nodes/player.h \
	src/engine/nodes/player_params.c \
	src/engine/nodes/prefetch.c src/engine/nodes/prefetch.h \
	src/engine/nodes/quantize.c src/engine/nodes/quantize.h \
	src/engine/nodes/splices.h \
	src/engine/nodes/timebase.h \
	src/engine/nodes/timekeeping.c src/engine/nodes/timekeeping.h \
	src/engine/nodes/tree.c src/engine/nodes/tree.h \
	src/engine/nodes/walk.h \
	src/engine/operations/buses.c \
	src/engine/operations/changes.c \
	src/engine/operations/events.c \
	src/engine/operations/groups.c \
	src/engine/operations/handler.h \
	src/engine/operations/listings.c \
	src/engine/operations/mixes.c \
	src/engine/operations/modulators.c \
	src/engine/operations/plays.c \
	src/engine/operations/rooms.c \
	src/engine/operations/routing.c \
	src/engine/operations/scene.c \
	src/engine/operations/scene_listing.c \
	src/engine/operations/system.c \
	src/engine/operations/values.c \
	src/engine/operations/variables.c \
	src/engine/playback/admission.c src/engine/playback/admission.h \
	src/engine/playback/endless.c src/engine/playback/endless.h \
	src/engine/playback/estimate.c src/engine/playback/estimate.h \
	src/engine/playback/lifecycle.c src/engine/playback/lifecycle.h \
	src/engine/playback/passes.c src/engine/playback/passes.h \
	src/engine/playback/records.c src/engine/playback/records.h \
	src/engine/playback/subtitles.c src/engine/playback/subtitles.h \
	src/engine/playback/transport.c src/engine/playback/transport.h \
	src/engine/plays/groups.c src/engine/plays/groups.h \
	src/engine/plays/history.c src/engine/plays/history.h \
	src/engine/plays/invalidation.c src/engine/plays/invalidation.h \
	src/engine/plays/labels.c src/engine/plays/labels.h \
	src/engine/plays/parameters.c src/engine/plays/parameters.h \
	src/engine/plays/play.c src/engine/plays/play.h \
	src/engine/plays/play_route.c src/engine/plays/play_route.h \
	src/engine/plays/play_strip.c src/engine/plays/play_strip.h \
	src/engine/plays/ranking.c src/engine/plays/ranking.h \
	src/engine/plays/travel.c src/engine/plays/travel.h \
	src/engine/plays/voice_pool.c src/engine/plays/voice_pool.h \
	src/engine/reload/differences.c src/engine/reload/differences.h \
	src/engine/reload/model_tables.c src/engine/reload/model_tables.h \
	src/engine/reload/plays_reload.c src/engine/reload/plays_reload.h \
	src/engine/reload/room_slots_reload.c src/engine/reload/room_slots_reload.h \
	src/engine/reload/versions.c src/engine/reload/versions.h \
	src/engine/rooms/arrival.c src/engine/rooms/arrival.h \
	src/engine/rooms/cutoff_glide.c src/engine/rooms/cutoff_glide.h \
	src/engine/rooms/environmental.c src/engine/rooms/environmental.h \
	src/engine/rooms/exits.c src/engine/rooms/exits.h \
	src/engine/rooms/listener_search.c src/engine/rooms/listener_search.h \
	src/engine/rooms/portals.c src/engine/rooms/portals.h \
	src/engine/rooms/ringing_rooms.c src/engine/rooms/ringing_rooms.h \
	src/engine/rooms/room_map.c src/engine/rooms/room_map.h \
	src/engine/rooms/rooms.h \
	src/engine/rooms/routes.c src/engine/rooms/routes.h \
	src/engine/scene/emitters.c src/engine/scene/emitters.h \
	src/engine/scene/listeners.c src/engine/scene/listeners.h \
	src/engine/scene/source.c src/engine/scene/source.h \
	src/engine/space/built_ins.c src/engine/space/built_ins.h \
	src/engine/space/explain.c src/engine/space/explain.h \
	src/engine/space/placement.c src/engine/space/placement.h \
	src/engine/space/smoothing.c src/engine/space/smoothing.h \
	src/engine/space/space.c src/engine/space/space.h \
	src/engine/update/cache_prefetch.c src/engine/update/cache_prefetch.h \
	src/engine/update/dependencies.c src/engine/update/dependencies.h \
	src/engine/update/frame.c \
	src/engine/update/held_plays.c \
	src/engine/update/refresh.c \
	src/engine/update/sound.c src/engine/update/sound.h \
	src/engine/update/streams.c \
	src/engine/update/tracer.c src/engine/update/tracer.h \
	src/engine/update/updater.h \
	src/engine/update/virtualization.c src/engine/update/virtualization.h \
	src/engine/update/watch.h \
	src/engine/variables/slew.c src/engine/variables/slew.h \
	src/engine/variables/variables.c src/engine/variables/variables.h \
	src/engine/variables/variables_reload.c \
	src/engine/world/world.c src/engine/world/world.h
