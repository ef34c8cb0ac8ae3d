noinst_LIBRARIES += libbase.a
libbase_a_SOURCES = \
	src/base/arena.c src/base/arena.h \
	src/base/box.h \
	src/base/heap.c src/base/heap.h \
	src/base/list.h \
	src/base/macros.h \
	src/base/names.c src/base/names.h \
	src/base/polygon.c src/base/polygon.h \
	src/base/pool.c src/base/pool.h \
	src/base/random.h \
	src/base/ring.c src/base/ring.h \
	src/base/shared_array.c src/base/shared_array.h \
	src/base/spelling.c src/base/spelling.h \
	src/base/table.c src/base/table.h \
	src/base/text.c src/base/text.h \
	src/base/turned_box.c src/base/turned_box.h \
	src/base/units.h \
	src/base/utf8.c src/base/utf8.h \
	src/base/vec3.h
