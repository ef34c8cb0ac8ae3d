EXTRA_DIST += scripts/common.sh scripts/lint scripts/run scripts/test
DISTCLEANFILES = configure.arguments
