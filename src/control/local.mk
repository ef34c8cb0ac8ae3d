noinst_LIBRARIES += libcontrol.a
libcontrol_a_SOURCES = \
	src/control/addresses/acoustics.c \
	src/control/addresses/address.c src/control/addresses/address.h \
	src/control/addresses/call.c src/control/addresses/call.h \
	src/control/addresses/clients.c \
	src/control/addresses/listings.c \
	src/control/addresses/modulation.c \
	src/control/addresses/node_path.c src/control/addresses/node_path.h \
	src/control/addresses/post.c \
	src/control/addresses/reply.c \
	src/control/addresses/scale.c src/control/addresses/scale.h \
	src/control/addresses/session.c \
	src/control/addresses/settings.c \
	src/control/addresses/slots.c src/control/addresses/slots.h \
	src/control/addresses/stages.c src/control/addresses/stages.h \
	src/control/addresses/statistics.c \
	src/control/addresses/token.c src/control/addresses/token.h \
	src/control/addresses/tree.c src/control/addresses/tree.h \
	src/control/addresses/values.c \
	src/control/addresses/variables.c \
	src/control/addresses/walk.c src/control/addresses/walk.h \
	src/control/capture.c src/control/capture.h \
	src/control/change_sources.c \
	src/control/changes.c \
	src/control/client.h \
	src/control/clock.c src/control/clock.h \
	src/control/control.c src/control/control.h \
	src/control/describe.c src/control/describe.h \
	src/control/dispatch.c src/control/dispatch.h \
	src/control/eavesdrop.c src/control/eavesdrop.h \
	src/control/errands.c src/control/errands.h \
	src/control/errors.c src/control/errors.h \
	src/control/feedback.c src/control/feedback.h \
	src/control/game_state.c src/control/game_state.h \
	src/control/handles.c src/control/handles.h \
	src/control/inbox.c src/control/inbox.h \
	src/control/job.h \
	src/control/leases.c src/control/leases.h \
	src/control/lobby.c src/control/lobby.h \
	src/control/long_replies.c src/control/long_replies.h \
	src/control/loudness.c src/control/loudness.h \
	src/control/members.c src/control/members.h \
	src/control/outbox.c src/control/outbox.h \
	src/control/reload.c src/control/reload.h \
	src/control/revision.c src/control/revision.h \
	src/control/schedule.c src/control/schedule.h \
	src/control/slice.c src/control/slice.h \
	src/control/state.h \
	src/control/subscriptions.c src/control/subscriptions.h \
	src/control/suggestions.c src/control/suggestions.h
