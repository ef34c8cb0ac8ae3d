noinst_LIBRARIES += libengine.a
libengine_a_SOURCES = \
	src/engine/admission.c src/engine/admission.h \
	src/engine/commands.c src/engine/commands.h \
	src/engine/emitter.c src/engine/emitter.h \
	src/engine/endless.c src/engine/endless.h \
	src/engine/engine.c src/engine/engine.h \
	src/engine/estimate.c src/engine/estimate.h \
	src/engine/fade.c src/engine/fade.h \
	src/engine/foresight.c src/engine/foresight.h \
	src/engine/glide.h \
	src/engine/heard.c src/engine/heard.h \
	src/engine/history.c src/engine/history.h \
	src/engine/key_off.c src/engine/key_off.h \
	src/engine/mixer/bus.c src/engine/mixer/bus.h \
	src/engine/mixer/bus_order.c \
	src/engine/mixer/bus_setup.c \
	src/engine/mixer/bus_signal.c \
	src/engine/mixer/effect_state.c src/engine/mixer/effect_state.h \
	src/engine/mixer/meter.c src/engine/mixer/meter.h \
	src/engine/mixer/mixer.c src/engine/mixer/mixer.h \
	src/engine/mixer/playhead.c src/engine/mixer/playhead.h \
	src/engine/mixer/rack.c src/engine/mixer/rack.h \
	src/engine/mixer/rack_setup.c \
	src/engine/mixer/ramp.h \
	src/engine/mixer/speakers.c src/engine/mixer/speakers.h \
	src/engine/mixer/submix.c src/engine/mixer/submix.h \
	src/engine/mixer/track.c src/engine/mixer/track.h \
	src/engine/mixer/voice.c src/engine/mixer/voice.h \
	src/engine/modulation/generator.c src/engine/modulation/generator.h \
	src/engine/modulation/influence.c src/engine/modulation/influence.h \
	src/engine/modulation/mixes.c src/engine/modulation/mixes.h \
	src/engine/modulation/modulators.c src/engine/modulation/modulators.h \
	src/engine/modulation/rerouting.h \
	src/engine/mover.c src/engine/mover.h \
	src/engine/node.c src/engine/node.h \
	src/engine/nodes/action.c \
	src/engine/nodes/blend.c \
	src/engine/nodes/clip.c src/engine/nodes/clip.h \
	src/engine/nodes/gate.c \
	src/engine/nodes/joins.c src/engine/nodes/joins.h \
	src/engine/nodes/kinds.c src/engine/nodes/kinds.h \
	src/engine/nodes/layers.c \
	src/engine/nodes/random.c \
	src/engine/nodes/sequence.c \
	src/engine/nodes/switch.c \
	src/engine/nodes/timeline.c src/engine/nodes/timeline.h \
	src/engine/nodes/timeline_children.c \
	src/engine/nodes/timeline_map.c \
	src/engine/nodes/top.c \
	src/engine/operations/buses.c \
	src/engine/operations/listings.c \
	src/engine/operations/modulation.c \
	src/engine/operations/operations.h \
	src/engine/operations/plays.c \
	src/engine/operations/rooms.c \
	src/engine/operations/scene.c \
	src/engine/operations/system.c \
	src/engine/operations/values.c \
	src/engine/pace.c src/engine/pace.h \
	src/engine/play.c src/engine/play.h \
	src/engine/ranking.c src/engine/ranking.h \
	src/engine/refresh.c src/engine/refresh.h \
	src/engine/reload/differences.c \
	src/engine/reload/dormant.c src/engine/reload/dormant.h \
	src/engine/reload/inherit_buses.c \
	src/engine/reload/inherit_modulation.c \
	src/engine/reload/inherit_plays.c \
	src/engine/reload/inherit_racks.c \
	src/engine/reload/inherit_rooms.c \
	src/engine/reload/inherit_variables.c \
	src/engine/reload/install.c \
	src/engine/reload/outdated.c \
	src/engine/reload/reload.h \
	src/engine/reload/understudy.c \
	src/engine/reports.c src/engine/reports.h \
	src/engine/rooms/account.c src/engine/rooms/account.h \
	src/engine/rooms/dimming.c src/engine/rooms/dimming.h \
	src/engine/rooms/doorways.c src/engine/rooms/doorways.h \
	src/engine/rooms/earshot.c src/engine/rooms/earshot.h \
	src/engine/rooms/halls.c src/engine/rooms/halls.h \
	src/engine/rooms/outlook.c \
	src/engine/rooms/reception.c \
	src/engine/rooms/rooms.c src/engine/rooms/rooms.h \
	src/engine/rooms/trail.c src/engine/rooms/trail.h \
	src/engine/rooms/vantage.c src/engine/rooms/vantage.h \
	src/engine/rooms/weather.c src/engine/rooms/weather.h \
	src/engine/sound.c src/engine/sound.h \
	src/engine/space/built_ins.c src/engine/space/built_ins.h \
	src/engine/space/easing.c src/engine/space/easing.h \
	src/engine/space/listener.c src/engine/space/listener.h \
	src/engine/space/placement.c src/engine/space/placement.h \
	src/engine/space/source.c src/engine/space/source.h \
	src/engine/state.h \
	src/engine/stopping.c src/engine/stopping.h \
	src/engine/streams.c src/engine/streams.h \
	src/engine/tempo.c src/engine/tempo.h \
	src/engine/transport.c \
	src/engine/variables.c src/engine/variables.h \
	src/engine/voicing.c src/engine/voicing.h
