noinst_LIBRARIES += libmix.a
libmix_a_SOURCES = \
	src/mix/bus_graph.c src/mix/bus_graph.h \
	src/mix/bus_graph_setup.c \
	src/mix/bus_order.c src/mix/bus_order.h \
	src/mix/bus_rooms.c \
	src/mix/bus_takeover.c \
	src/mix/destinations.c src/mix/destinations.h \
	src/mix/effect_chain.c src/mix/effect_chain.h \
	src/mix/effect_chain_setup.c \
	src/mix/effect_state.c src/mix/effect_state.h \
	src/mix/glide.h \
	src/mix/head_renderer.c src/mix/head_renderer.h \
	src/mix/headphones.c src/mix/headphones.h \
	src/mix/headphones_setup.c \
	src/mix/meter.c src/mix/meter.h \
	src/mix/mixer.c src/mix/mixer.h \
	src/mix/playhead.c src/mix/playhead.h \
	src/mix/submix.c src/mix/submix.h \
	src/mix/track.c src/mix/track.h \
	src/mix/voice.c src/mix/voice.h \
	src/mix/voice_renderer.c src/mix/voice_renderer.h \
	src/mix/panning/correlation.c src/mix/panning/correlation.h \
	src/mix/panning/headphone_lane.h \
	src/mix/panning/headphone_panner.c src/mix/panning/headphone_panner.h \
	src/mix/panning/panner.h \
	src/mix/panning/speakers.c src/mix/panning/speakers.h \
	src/mix/rooms/room.c src/mix/rooms/room.h \
	src/mix/rooms/room_feed.c src/mix/rooms/room_feed.h \
	src/mix/rooms/room_sends.c src/mix/rooms/room_sends.h \
	src/mix/rooms/room_slots.c src/mix/rooms/room_slots.h \
	src/mix/signal/buffer.c src/mix/signal/buffer.h \
	src/mix/signal/ramp.h
