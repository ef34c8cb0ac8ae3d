libserver_a_SOURCES += src/server/http/http.h

if HAVE_HTTP
libserver_a_SOURCES += \
	src/server/console_data.c src/server/console_data.h \
	src/server/console_project.c src/server/console_project.h \
	src/server/http/commands.c src/server/http/commands.h \
	src/server/http/connection.c src/server/http/connection.h \
	src/server/http/files.c src/server/http/files.h \
	src/server/http/http.c src/server/http/state.h \
	src/server/http/listeners.c src/server/http/listeners.h \
	src/server/http/nodes.c src/server/http/nodes.h \
	src/server/http/origin.c src/server/http/origin.h \
	src/server/http/oscquery.c src/server/http/oscquery.h \
	src/server/http/requests.c src/server/http/requests.h \
	src/server/http/response.c src/server/http/response.h \
	src/server/http/survey.c src/server/http/survey.h \
	src/server/http/websocket.c src/server/http/websocket.h

# A program that is not installed finds the console's files beside it.
noinst_DATA = console
CLEANFILES += console
console:
	$(AM_V_GEN)rm -f $@ && ln -s $(srcdir)/src/console $@
else
libserver_a_SOURCES += src/server/http/absent.c
endif
