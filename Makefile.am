# One makefile, put together from a fragment in each folder. Each folder of src/ is an archive.

AM_CPPFLAGS = -include config.h -I$(srcdir)/include -I$(srcdir)/src -I$(srcdir)/tests $(DEPS_CFLAGS) $(CMOCKA_CFLAGS) \
	$(HTTP_CFLAGS) $(SYSTEMD_CFLAGS) -DFOLEYD_DATA='"$(pkgdatadir)"'
AM_CFLAGS = -std=c11 -pthread -fno-math-errno -Wall -Wextra -Wshadow -Wvla $(WERROR)
SYSTEM_LIBS = $(DEPS_LIBS) $(HTTP_LIBS) $(SYSTEMD_LIBS) -lm

bin_PROGRAMS =
noinst_PROGRAMS =
noinst_LIBRARIES =
check_PROGRAMS =
check_LIBRARIES =
TESTS =
# After an upgrade, `make check` must renew this before it compiles a file for the first time.
BUILT_SOURCES = config.h
CLEANFILES =
pkginclude_HEADERS = include/foleyd/plugin.h
EXTRA_DIST =

include src/base/local.mk
include src/os/local.mk
include src/dsp/local.mk
include src/osc/local.mk
include src/model/local.mk
include src/load/local.mk
include src/link/local.mk
include src/assets/decoders/local.mk
include src/assets/local.mk
include src/acoustics/local.mk
include src/mix/local.mk
include src/engine/local.mk
include src/control/local.mk
include src/output/local.mk
include src/server/local.mk
include src/server/http/local.mk
include src/console/local.mk
include src/foleyd/local.mk
include src/foleyctl/local.mk
include conf/local.mk
include docs/local.mk
include man/local.mk
include scripts/local.mk
include tests/install/local.mk

if HAVE_CMOCKA
TEST_LIBS = libsupport.a $(CMOCKA_LIBS) $(SYSTEM_LIBS)
include tests/support/local.mk
include tests/base/local.mk
include tests/os/local.mk
include tests/dsp/local.mk
include tests/osc/local.mk
include tests/model/local.mk
include tests/load/local.mk
include tests/assets/decoders/local.mk
include tests/assets/local.mk
include tests/acoustics/local.mk
include tests/mix/local.mk
include tests/engine/local.mk
include tests/control/local.mk
include tests/output/local.mk
include tests/server/local.mk
include tests/server/http/local.mk
include tests/foleyd/local.mk
include tests/foleyctl/local.mk
include tests/console/local.mk
include tests/docs/local.mk
include tests/fuzz/local.mk
endif

TESTS += $(check_PROGRAMS)
AM_TESTS_ENVIRONMENT = export CMOCKA_MESSAGE_OUTPUT=TAP \
	FOLEYD_BUILD='$(abs_builddir)' FOLEYD_SOURCE='$(abs_srcdir)' \
	XDG_CONFIG_HOME='$(abs_builddir)/test-config' \
	DBUS_SYSTEM_BUS_ADDRESS='unix:path=$(abs_builddir)/no-system-bus';
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh

# The guides link to the examples by their paths in the source tree.
install-data-hook:
	$(MKDIR_P) '$(DESTDIR)$(docdir)/conf'
	ln -sf ../examples ../examples/foleyd.yaml '$(DESTDIR)$(docdir)/conf'

uninstall-hook:
	rm -f '$(DESTDIR)$(docdir)/conf/examples' '$(DESTDIR)$(docdir)/conf/foleyd.yaml'
