AC_INIT([foleyd], [0.1.0])
AC_CONFIG_SRCDIR([src/model/model.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])
AC_REQUIRE_AUX_FILE([tap-driver.sh])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
: "${AR_FLAGS=cr}"
AC_SUBST([ARFLAGS], [$AR_FLAGS])
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK

PKG_CHECK_MODULES([DEPS],
  [liblo portaudio-2.0 alsa sndfile libuv yaml-0.1 inih libutf8proc libebur128 zlib
   ogg vorbis vorbisfile opus opusfile libmpg123 >= 1.27 flac libmysofa kissfft-float])
PKG_CHECK_EXISTS([sndfile >= 1.1], [],
  [AC_DEFINE([SF_FORMAT_MPEG], [0x230000], [For a libsndfile that is too old to read MP3.])])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])
dnl The tests read layouts back with Expat.
PKG_CHECK_MODULES([EXPAT], [expat], [have_expat=yes], [have_expat=no])
AM_CONDITIONAL([HAVE_EXPAT], [test "$have_expat" = yes])

dnl libmysofa installs a head under its own prefix, but names only its folder of headers.
AC_ARG_WITH([default-hrtf],
  [AS_HELP_STRING([--with-default-hrtf=FILE],
    [the SOFA file that headphones use without --hrtf @<:@libmysofa's default.sofa@:>@])],
  [AS_CASE([$withval], [/*], [], [AC_MSG_ERROR([--with-default-hrtf needs an absolute path])])],
  [mysofa_headers=$($PKG_CONFIG --variable=includedir libmysofa)
   with_default_hrtf=${mysofa_headers%/include*}/share/libmysofa/default.sofa])
AS_IF([test ! -f "$with_default_hrtf"],
  [AC_MSG_WARN([$with_default_hrtf is missing, so headphones will need --hrtf])])
AC_DEFINE_UNQUOTED([DEFAULT_SOFA], ["$with_default_hrtf"], [The default head for headphones.])

AC_ARG_WITH([http],
  [AS_HELP_STRING([--without-http],
    [leave out the console and OSCQuery, which need libwebsockets and jansson])])
have_http=0
AS_IF([test "$with_http" != no],
  [PKG_CHECK_MODULES([HTTP], [libwebsockets >= 4.1 jansson], [have_http=1],
    [AS_IF([test "$with_http" = yes], [AC_MSG_ERROR([$HTTP_PKG_ERRORS])])])])
dnl libwebsockets may keep its libuv support in a plug-in that is packaged apart.
AS_IF([test "$have_http" = 1 && test "$with_http" != yes], [
  AC_MSG_CHECKING([whether libwebsockets runs on libuv])
  saved_cflags=$CFLAGS saved_libs=$LIBS
  CFLAGS="$CFLAGS $HTTP_CFLAGS" LIBS="$HTTP_LIBS $LIBS"
  AC_RUN_IFELSE([AC_LANG_PROGRAM([[#include <libwebsockets.h>
      #include <unistd.h>]], [[
      struct lws_context_creation_info info = {
          .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS};
      _exit(!lws_create_context(&info));]])],
    [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no]); have_http=0 HTTP_CFLAGS= HTTP_LIBS=],
    [AC_MSG_RESULT([assumed])])
  CFLAGS=$saved_cflags LIBS=$saved_libs])
AC_DEFINE_UNQUOTED([HAVE_HTTP], [$have_http], [1 to serve HTTP, else 0.])
AM_CONDITIONAL([HAVE_HTTP], [test "$have_http" = 1])

AC_ARG_WITH([systemd],
  [AS_HELP_STRING([--without-systemd],
    [leave out readiness, the watchdog, socket activation and RealtimeKit])],
  [], [with_systemd=check])
AS_IF([test "$with_systemd" != no],
  [PKG_CHECK_MODULES([SYSTEMD], [libsystemd],
    [with_systemd=yes; AC_DEFINE([HAVE_SYSTEMD], [1], [Speak to systemd.])],
    [AS_IF([test "$with_systemd" = yes], [AC_MSG_ERROR([libsystemd was not found])])])])
AM_CONDITIONAL([HAVE_SYSTEMD], [test "$with_systemd" = yes])
AC_ARG_WITH([systemduserunitdir],
  [AS_HELP_STRING([--with-systemduserunitdir=DIR], [where units go @<:@DATADIR/systemd/user@:>@])],
  [], [with_systemduserunitdir='${datadir}/systemd/user'])
AC_SUBST([systemduserunitdir], [$with_systemduserunitdir])

dnl FOLEYD_ISA(NAME, FLAGS): builds the kernels for an instruction set if the compiler has it.
AC_DEFUN([FOLEYD_ISA], [
  AC_MSG_CHECKING([whether $CC can build $1 kernels])
  saved_cflags=$CFLAGS
  CFLAGS="$CFLAGS $2"
  AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <immintrin.h>]])], [have_$1=yes], [have_$1=no])
  CFLAGS=$saved_cflags
  AC_MSG_RESULT([$have_$1])
  AS_IF([test "$have_$1" = yes], [AC_DEFINE([HAVE_$1], [1], [Build the $1 kernels.])])
  AC_SUBST([$1_CFLAGS], ["$2"])
  AM_CONDITIONAL([HAVE_$1], [test "$have_$1" = yes])])
FOLEYD_ISA([AVX2], [-mavx2 -mfma])
FOLEYD_ISA([AVX512], [-mavx512f -mavx512bw -mavx512dq -mavx512vl -mfma])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [make warnings in the product's source errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile foleyd-plugin.pc:conf/foleyd-plugin.pc.in])
AC_OUTPUT
