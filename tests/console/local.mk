EXTRA_DIST += tests/package.json tests/package-lock.json \
	tests/console/all.js \
	tests/console/eslint.config.js \
	tests/console/rig.js \
	tests/console/scenario.js \
	tests/console/test_changes.js \
	tests/console/test_console \
	tests/console/test_layout.js \
	tests/console/test_map.js \
	tests/console/test_mixer.js \
	tests/console/test_panels.js \
	tests/console/test_ranges.js \
	tests/console/test_session.js \
	tests/console/test_timeline.js \
	tests/console/test_voices.js

if HAVE_HTTP
TESTS += tests/console/test_console
endif
