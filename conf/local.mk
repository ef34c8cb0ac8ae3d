# The demo project is put together in demo/, with sounds that are synthesised there.

noinst_PROGRAMS += demo-synth
demo_synth_SOURCES = \
	conf/demo/synth/engines.c \
	conf/demo/synth/explosion.c \
	conf/demo/synth/footsteps.c \
	conf/demo/synth/garden.c \
	conf/demo/synth/house.c \
	conf/demo/synth/lines.c conf/demo/synth/lines.h \
	conf/demo/synth/main.c \
	conf/demo/synth/music.c \
	conf/demo/synth/recipes.h \
	conf/demo/synth/shaping.c conf/demo/synth/shaping.h \
	conf/demo/synth/signals.c \
	conf/demo/synth/sound.c conf/demo/synth/sound.h \
	conf/demo/synth/sources.c conf/demo/synth/sources.h \
	conf/demo/synth/speech.c conf/demo/synth/speech.h \
	conf/demo/synth/water.c \
	conf/demo/synth/wind.c
demo_synth_LDADD = libos.a libbase.a $(SYSTEM_LIBS)

demodir = $(pkgdatadir)/demo
demo_DATA = demo/foley.yaml demo/dialogue.yaml demo/house.yaml \
	demo/dialogue.txt demo/flyby.txt demo/house.txt demo/orbit.txt demo/tour.txt

demosoundsdir = $(demodir)/sounds
demosounds_DATA = \
	demo/sounds/chime.wav demo/sounds/click.wav demo/sounds/coin.wav \
	demo/sounds/boom.wav demo/sounds/debris.wav demo/sounds/gun_tail.wav \
	demo/sounds/round_1.wav demo/sounds/round_2.wav demo/sounds/round_3.wav \
	demo/sounds/gravel_1.wav demo/sounds/gravel_2.wav \
	demo/sounds/gravel_3.wav demo/sounds/gravel_4.wav \
	demo/sounds/wood_1.wav demo/sounds/wood_2.wav demo/sounds/wood_3.wav demo/sounds/wood_4.wav \
	demo/sounds/snow_1.wav demo/sounds/snow_2.wav demo/sounds/snow_3.wav demo/sounds/snow_4.wav \
	demo/sounds/engine_900.wav demo/sounds/engine_2400.wav demo/sounds/engine_5400.wav \
	demo/sounds/plane.wav demo/sounds/wind.wav demo/sounds/water.wav demo/sounds/speech.wav \
	demo/sounds/rain.wav demo/sounds/latch.wav demo/sounds/stream.wav \
	demo/sounds/bird_1.wav demo/sounds/bird_2.wav demo/sounds/bird_3.wav \
	demo/sounds/calm.wav demo/sounds/tense.wav demo/sounds/combat.wav demo/sounds/stinger.wav \
	demo/sounds/chase.wav demo/sounds/bridge.wav demo/sounds/ending.wav

# The lines and their texts keep their folders when they are installed.
DEMO_LINES = \
	demo/vo/en/talk/alone.wav demo/vo/en/talk/lion.wav \
	demo/vo/en/bark/morning.wav demo/vo/en/warning/run.wav \
	demo/vo/de/talk/alone.wav demo/vo/de/talk/lion.wav \
	demo/vo/de/bark/morning.wav demo/vo/de/warning/run.wav
DEMO_TEXTS = demo/text/en.yaml demo/text/de.yaml
nobase_pkgdata_DATA = $(DEMO_LINES) $(DEMO_TEXTS)

DEMO_COPIES = demo/foley.yaml demo/dialogue.yaml demo/house.yaml demo/dialogue.txt $(DEMO_TEXTS)
DEMO_FILES = $(demo_DATA) $(demosounds_DATA) $(nobase_pkgdata_DATA)

EXTRA_DIST += conf/demo/flyby.awk conf/demo/foley.yaml conf/demo/tour.txt \
	conf/demo/dialogue.txt conf/demo/dialogue.yaml conf/demo/text/de.yaml conf/demo/text/en.yaml \
	conf/demo/house.awk conf/demo/house.yaml conf/demo/orbit.awk
CLEANFILES += $(DEMO_FILES)

.PHONY: demo
demo: $(DEMO_FILES)

$(demosounds_DATA) $(DEMO_LINES): demo-synth$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && ./demo-synth$(EXEEXT) $@ || { rm -f $@; exit 1; }

demo/foley.yaml: conf/demo/foley.yaml
demo/dialogue.yaml: conf/demo/dialogue.yaml $(DEMO_LINES) $(DEMO_TEXTS)
demo/house.yaml: conf/demo/house.yaml
demo/dialogue.txt: conf/demo/dialogue.txt
demo/text/de.yaml: conf/demo/text/de.yaml
demo/text/en.yaml: conf/demo/text/en.yaml
$(DEMO_COPIES):
	$(AM_V_GEN)$(MKDIR_P) $(@D) && cat $(srcdir)/conf/$@ >$@

demo/house.txt: conf/demo/house.awk
demo/orbit.txt: conf/demo/orbit.awk
demo/house.txt demo/orbit.txt:
	$(AM_V_GEN)$(MKDIR_P) demo && LC_ALL=C $(AWK) -f $(srcdir)/conf/$(@:.txt=.awk) >$@

FLY_PAST = LC_ALL=C $(AWK) -f $(srcdir)/conf/demo/flyby.awk

demo/tour.txt: conf/demo/tour.txt conf/demo/flyby.awk
	$(AM_V_GEN)$(MKDIR_P) demo && { cat $(srcdir)/conf/demo/tour.txt && $(FLY_PAST) -v start=16; } >$@

demo/flyby.txt: conf/demo/flyby.awk
	$(AM_V_GEN)$(MKDIR_P) demo && $(FLY_PAST) -v start=0 >$@

minetestdir = $(pkgdatadir)/examples/minetest
dist_minetest_DATA = conf/examples/minetest/foley.yaml conf/examples/minetest/sounds.yaml \
	conf/examples/minetest/walk.txt

# For the authors of plug-ins.

pkgconfigdir = $(datadir)/pkgconfig
pkgconfig_DATA = foleyd-plugin.pc

pluginexampledir = $(docdir)/examples/plugin
dist_pluginexample_DATA = \
	conf/examples/plugin/Makefile \
	conf/examples/plugin/example.c \
	conf/examples/plugin/foley.yaml

# For running it as a service.

configexampledir = $(docdir)/examples
dist_configexample_DATA = conf/foleyd.yaml

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = conf/completion/foleyctl conf/completion/foleyd
zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = conf/completion/_foleyctl conf/completion/_foleyd

if HAVE_SYSTEMD
systemduserunit_DATA = foleyd.service conf/systemd/foleyd.socket
endif
EXTRA_DIST += conf/systemd/foleyd.service.in conf/systemd/foleyd.socket
CLEANFILES += foleyd.service

foleyd.service: conf/systemd/foleyd.service.in Makefile
	$(AM_V_GEN)sed 's|[@]bindir[@]|$(bindir)|' $(srcdir)/conf/systemd/foleyd.service.in >$@

# For the authors of games and patches.

clientsdir = $(docdir)/examples/clients
dist_clients_DATA = \
	conf/examples/clients/Drive.cs \
	conf/examples/clients/drive.c \
	conf/examples/clients/drive.gd \
	conf/examples/clients/drive.maxpat \
	conf/examples/clients/drive.mjs \
	conf/examples/clients/drive.pd \
	conf/examples/clients/drive.py
