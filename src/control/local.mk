noinst_LIBRARIES += libcontrol.a
libcontrol_a_SOURCES = \
	src/control/capture.c src/control/capture.h \
	src/control/clock.c src/control/clock.h \
	src/control/control.c src/control/control.h \
	src/control/intake.c src/control/intake.h \
	src/control/reports.c src/control/reports.h \
	src/control/addresses/acoustics.c \
	src/control/addresses/assets.c \
	src/control/addresses/changes.c \
	src/control/addresses/daemon.c \
	src/control/addresses/events.c \
	src/control/addresses/listings.c \
	src/control/addresses/lost_post.c src/control/addresses/lost_post.h \
	src/control/addresses/modulation.c \
	src/control/addresses/post.c \
	src/control/addresses/services.h \
	src/control/addresses/scene.c \
	src/control/addresses/session.c \
	src/control/addresses/settings.c \
	src/control/addresses/stages.c \
	src/control/addresses/statistics.c \
	src/control/addresses/table.c src/control/addresses/table.h \
	src/control/addresses/token.c src/control/addresses/token.h \
	src/control/addresses/types.h \
	src/control/addresses/values.c \
	src/control/addresses/variables.c \
	src/control/analysis/explanation.c src/control/analysis/explanation.h \
	src/control/analysis/hear_query.c src/control/analysis/hear_query.h \
	src/control/analysis/loudness.c src/control/analysis/loudness.h \
	src/control/analysis/node_path.c src/control/analysis/node_path.h \
	src/control/dispatch/address.h \
	src/control/dispatch/arguments.c src/control/dispatch/arguments.h \
	src/control/dispatch/call.c src/control/dispatch/call.h \
	src/control/dispatch/delivery.c src/control/dispatch/delivery.h \
	src/control/dispatch/describe.c src/control/dispatch/describe.h \
	src/control/dispatch/dispatcher.c src/control/dispatch/dispatcher.h \
	src/control/dispatch/scale.c src/control/dispatch/scale.h \
	src/control/dispatch/slots.c src/control/dispatch/slots.h \
	src/control/dispatch/suggestions.c src/control/dispatch/suggestions.h \
	src/control/dispatch/tree.c src/control/dispatch/tree.h \
	src/control/dispatch/walk.c src/control/dispatch/walk.h \
	src/control/feedback/changed_addresses.c src/control/feedback/changed_addresses.h \
	src/control/feedback/changes.c src/control/feedback/changes.h \
	src/control/feedback/feedback.c src/control/feedback/feedback.h \
	src/control/feedback/notices.c src/control/feedback/notices.h \
	src/control/feedback/passes.c src/control/feedback/passes.h \
	src/control/feedback/subscriptions.c src/control/feedback/subscriptions.h \
	src/control/feedback/trace.c src/control/feedback/trace.h \
	src/control/host/client.h \
	src/control/host/host.h \
	src/control/host/job.h \
	src/control/leases/game_state.c src/control/leases/game_state.h \
	src/control/leases/leases.c src/control/leases/leases.h \
	src/control/mixing/change_list.c src/control/mixing/change_list.h \
	src/control/mixing/mixer_jobs.c src/control/mixing/mixer_jobs.h \
	src/control/mixing/saved_values.c src/control/mixing/saved_values.h \
	src/control/project/bank_states.c src/control/project/bank_states.h \
	src/control/project/headphone_switch.c src/control/project/headphone_switch.h \
	src/control/project/profile_jobs.c src/control/project/profile_jobs.h \
	src/control/project/project_audio.c src/control/project/project_audio.h \
	src/control/project/reload_job.c src/control/project/reload_job.h \
	src/control/project/reloads.c src/control/project/reloads.h \
	src/control/project/versions.c src/control/project/versions.h \
	src/control/queue/blocked_clients.c src/control/queue/blocked_clients.h \
	src/control/queue/command_queue.c src/control/queue/command_queue.h \
	src/control/queue/handles.c src/control/queue/handles.h \
	src/control/queue/listing_budget.c src/control/queue/listing_budget.h \
	src/control/queue/registry.h \
	src/control/queue/request.h \
	src/control/queue/schedule.c src/control/queue/schedule.h \
	src/control/replies/failures.c src/control/replies/failures.h \
	src/control/replies/long_replies.c src/control/replies/long_replies.h \
	src/control/replies/reply.c src/control/replies/reply.h \
	src/control/sessions/errors.c src/control/sessions/errors.h \
	src/control/sessions/sessions.c src/control/sessions/sessions.h \
	src/control/sessions/slice.c src/control/sessions/slice.h
