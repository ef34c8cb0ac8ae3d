# The web page, which the daemon serves as it is.

consoledir = $(pkgdatadir)/console
dist_console_DATA = src/console/icon.svg src/console/index.html src/console/main.js

consolechangesdir = $(consoledir)/changes
dist_consolechanges_DATA = \
	src/console/changes/changes.js \
	src/console/changes/watch.js \
	src/console/changes/wording.js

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
	src/console/mixer/peaks.js \
	src/console/mixer/rack.js \
	src/console/mixer/strip.js

consolepagedir = $(consoledir)/page
dist_consolepage_DATA = \
	src/console/page/connected.js \
	src/console/page/layout.js \
	src/console/page/parts.js \
	src/console/page/solos.js

consolepanelsdir = $(consoledir)/panels
dist_consolepanels_DATA = \
	src/console/panels/audition.js \
	src/console/panels/banks.js \
	src/console/panels/controls.js \
	src/console/panels/event.js \
	src/console/panels/events.js \
	src/console/panels/groups.js \
	src/console/panels/log.js \
	src/console/panels/mixes.js \
	src/console/panels/status.js

consolestylesdir = $(consoledir)/styles
dist_consolestyles_DATA = \
	src/console/styles/map.css \
	src/console/styles/mixer.css \
	src/console/styles/page.css \
	src/console/styles/small.css \
	src/console/styles/timeline.css \
	src/console/styles/views.css \
	src/console/styles/widgets.css

consoletimelinedir = $(consoledir)/timeline
dist_consoletimeline_DATA = \
	src/console/timeline/axis.js \
	src/console/timeline/bars.js \
	src/console/timeline/details.js \
	src/console/timeline/gestures.js \
	src/console/timeline/graphs.js \
	src/console/timeline/history.js \
	src/console/timeline/pen.js \
	src/console/timeline/rows.js \
	src/console/timeline/timeline.js

consolevoicesdir = $(consoledir)/voices
dist_consolevoices_DATA = \
	src/console/voices/causes.js \
	src/console/voices/listing.js \
	src/console/voices/states.js \
	src/console/voices/voices.js \
	src/console/voices/why.js

consolewidgetsdir = $(consoledir)/widgets
dist_consolewidgets_DATA = \
	src/console/widgets/bound.js \
	src/console/widgets/dom.js \
	src/console/widgets/field.js \
	src/console/widgets/folders.js \
	src/console/widgets/list.js \
	src/console/widgets/marks.js \
	src/console/widgets/pen.js \
	src/console/widgets/ranges.js \
	src/console/widgets/rebuild.js \
	src/console/widgets/search.js \
	src/console/widgets/slider.js \
	src/console/widgets/splitter.js \
	src/console/widgets/stored.js \
	src/console/widgets/tabs.js \
	src/console/widgets/visibility.js
