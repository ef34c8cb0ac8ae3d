noinst_LIBRARIES += libmodel.a
libmodel_a_SOURCES = \
	src/model/acoustics.c src/model/acoustics.h \
	src/model/banks.c src/model/banks.h \
	src/model/bus.h \
	src/model/curve.c src/model/curve.h \
	src/model/effect.c src/model/effect.h \
	src/model/event.h \
	src/model/kind.c src/model/kind.h \
	src/model/map.c src/model/map.h \
	src/model/mixer_value.h \
	src/model/model.c src/model/model.h \
	src/model/modulation.c src/model/modulation.h \
	src/model/node.h \
	src/model/path_selectors.c src/model/path_selectors.h \
	src/model/ranges.c src/model/ranges.h \
	src/model/space.c src/model/space.h \
	src/model/storage.c src/model/storage.h \
	src/model/subtitle.h \
	src/model/variable.c src/model/variable.h \
	src/model/generators/envelope.c \
	src/model/generators/follower.c \
	src/model/generators/generators.h \
	src/model/generators/lfo.c
