# The web page, which the daemon serves as it is.

consoledir = $(pkgdatadir)/console
dist_console_DATA = src/console/icon.svg src/console/index.html src/console/main.js

consolelinkdir = $(consoledir)/link
dist_consolelink_DATA = \
	src/console/link/connection.js \
	src/console/link/live.js \
	src/console/link/osc.js \
	src/console/link/polling.js \
	src/console/link/types.js

consolemapdir = $(consoledir)/map
dist_consolemap_DATA = \
	src/console/map/floors.js \
	src/console/map/geometry.js \
	src/console/map/gestures.js \
	src/console/map/heading.js \
	src/console/map/inspector.js \
	src/console/map/labels.js \
	src/console/map/listing.js \
	src/console/map/map.js \
	src/console/map/marks.js \
	src/console/map/painter.js \
	src/console/map/pen.js \
	src/console/map/plan.js \
	src/console/map/pointers.js \
	src/console/map/scene.js \
	src/console/map/shapes.js \
	src/console/map/sidebar.js \
	src/console/map/toolbar.js \
	src/console/map/view.js \
	src/console/map/watch.js

consolemixerdir = $(consoledir)/mixer
dist_consolemixer_DATA = \
	src/console/mixer/meter.js \
	src/console/mixer/mixer.js \
	src/console/mixer/rack.js \
	src/console/mixer/strip.js

consolepanelsdir = $(consoledir)/panels
dist_consolepanels_DATA = \
	src/console/panels/audition.js \
	src/console/panels/controls.js \
	src/console/panels/events.js \
	src/console/panels/log.js \
	src/console/panels/status.js

consolestylesdir = $(consoledir)/styles
dist_consolestyles_DATA = \
	src/console/styles/map.css \
	src/console/styles/mixer.css \
	src/console/styles/page.css \
	src/console/styles/views.css \
	src/console/styles/widgets.css

consolevoicesdir = $(consoledir)/voices
dist_consolevoices_DATA = \
	src/console/voices/states.js \
	src/console/voices/voices.js \
	src/console/voices/why.js

consolewidgetsdir = $(consoledir)/widgets
dist_consolewidgets_DATA = \
	src/console/widgets/bound.js \
	src/console/widgets/dom.js \
	src/console/widgets/field.js \
	src/console/widgets/rebuild.js \
	src/console/widgets/list.js \
	src/console/widgets/ranges.js \
	src/console/widgets/search.js \
	src/console/widgets/visibility.js \
	src/console/widgets/slider.js \
	src/console/widgets/tabs.js
