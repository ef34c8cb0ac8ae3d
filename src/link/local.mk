noinst_LIBRARIES += liblink.a
liblink_a_SOURCES = \
	src/link/change_listing.h \
	src/link/command.h \
	src/link/link.c src/link/link.h \
	src/link/listing.h \
	src/link/model_version.h \
	src/link/operation.c src/link/operation.h \
	src/link/report.h \
	src/link/scene_listing.h \
	src/link/snapshot.h
