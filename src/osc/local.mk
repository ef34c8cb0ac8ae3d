noinst_LIBRARIES += libosc.a
libosc_a_SOURCES = \
	src/osc/character.h \
	src/osc/compose.c src/osc/compose.h \
	src/osc/decode.c src/osc/decode.h \
	src/osc/framing.c src/osc/framing.h \
	src/osc/message.c src/osc/message.h \
	src/osc/numeral.c src/osc/numeral.h \
	src/osc/packet.c src/osc/packet.h \
	src/osc/pattern.c src/osc/pattern.h \
	src/osc/request.c \
	src/osc/script.c src/osc/script.h \
	src/osc/script_line.c src/osc/script_line.h \
	src/osc/script_print.c \
	src/osc/wire.h
