if HAVE_HTTP
libserver_a_SOURCES += \
	src/server/http/connection/connection.c src/server/http/connection/connection.h \
	src/server/http/connection/response.c src/server/http/connection/response.h \
	src/server/http/console/console.c src/server/http/console/console.h \
	src/server/http/console/data.c src/server/http/console/data.h \
	src/server/http/console/project.c src/server/http/console/project.h \
	src/server/http/http.c src/server/http/http.h \
	src/server/http/origin.c src/server/http/origin.h \
	src/server/http/oscquery/commands.c src/server/http/oscquery/commands.h \
	src/server/http/oscquery/nodes.c src/server/http/oscquery/nodes.h \
	src/server/http/oscquery/oscquery.c src/server/http/oscquery/oscquery.h \
	src/server/http/oscquery/subtree.c src/server/http/oscquery/subtree.h \
	src/server/http/requests.c src/server/http/requests.h \
	src/server/http/websocket.c src/server/http/websocket.h

# A program that is not installed finds the console's files beside it.
noinst_DATA = console
CLEANFILES += console
console:
	$(AM_V_GEN)rm -f $@ && ln -s $(srcdir)/src/console $@
else
libserver_a_SOURCES += src/server/http/absent.c src/server/http/http.h
endif
