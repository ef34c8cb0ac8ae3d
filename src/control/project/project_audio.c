#include "control/project/project_audio.h"

#include <stdlib.h>

#include "base/macros.h"

struct outgoing_event {
    struct list link;
    const struct event_def *event;
    const struct model *model; /* This is retained, and has the event. */
};

static void commit(const struct project_audio *audio, const struct model *model)
{
    streamer_commit(audio->streamer, (size_t)model->settings.memory << 20);
}

static void add_event(void *streamer, const struct event_def *event)
{
    streamer_add(streamer, event->audio, PRELOAD_AUTO);
}

static void await_event(void *streamer, const struct event_def *event)
{
    streamer_await(streamer, event->audio);
}

static void remove_event(void *streamer, const struct event_def *event)
{
    streamer_remove(streamer, event->audio, PRELOAD_AUTO);
}

void project_audio_add(const struct project_audio *audio, const struct model *from,
                       const struct model *to)
{
    model_each_added_event(from, to, add_event, audio->streamer);
    commit(audio, to);
}

void project_audio_await(const struct project_audio *audio, const struct model *from,
                         const struct model *to)
{
    model_each_added_event(from, to, await_event, audio->streamer);
}

void project_audio_take_back(const struct project_audio *audio, const struct model *from,
                             const struct model *to)
{
    model_each_added_event(from, to, remove_event, audio->streamer);
    commit(audio, from ? from : to);
}

struct departure {
    struct project_audio *audio;
    const struct model *from;
};

/* What a play still has in memory stays there, but nothing more is read ahead of its use. */
static void let_event_go(void *context, const struct event_def *event)
{
    const struct departure *departure = context;
    struct project_audio *audio = departure->audio;
    struct outgoing_event *outgoing = atomic_load(&event->plays) ? malloc(sizeof *outgoing) : NULL;
    if (outgoing) {
        *outgoing = (struct outgoing_event){.event = event, model_retain(departure->from)};
        list_append(&audio->outgoing, &outgoing->link);
        streamer_add(audio->streamer, event->audio, PRELOAD_FALSE);
    }
    remove_event(audio->streamer, event);
}

void project_audio_let_go(struct project_audio *audio, const struct model *from,
                          const struct model *to)
{
    model_each_added_event(to, from, let_event_go, &(struct departure){audio, from});
    commit(audio, to);
}

void project_audio_each_outgoing_page(const struct project_audio *audio, page_visitor *visit,
                                      void *context)
{
    LIST_EACH(struct outgoing_event, outgoing, &audio->outgoing, link)
        clip_group_each_page(outgoing->event->audio, visit, context);
}

static void forget(struct project_audio *audio, struct outgoing_event *outgoing)
{
    streamer_remove(audio->streamer, outgoing->event->audio, PRELOAD_FALSE);
    model_release(outgoing->model);
    list_remove(&outgoing->link);
    free(outgoing);
}

/* An event whose bank has been loaded again is kept by that. */
void project_audio_poll(struct project_audio *audio, const struct model *model)
{
    bool has_changed = false;
    LIST_EACH(struct outgoing_event, outgoing, &audio->outgoing, link) {
        const struct event_def *event = outgoing->event;
        bool is_back = model_has_loaded(model, event->bank) &&
                       model_event_in(model, event->bank, event->id) == event;
        if (is_back || atomic_load(&event->plays) == 0) {
            forget(audio, outgoing);
            has_changed = true;
        }
    }
    if (has_changed)
        commit(audio, model);
}

void project_audio_init(struct project_audio *audio, struct streamer *streamer,
                        const struct model *first)
{
    audio->streamer = streamer;
    list_init(&audio->outgoing);
    project_audio_add(audio, NULL, first);
}

void project_audio_free(struct project_audio *audio, const struct model *last)
{
    LIST_EACH(struct outgoing_event, outgoing, &audio->outgoing, link)
        forget(audio, outgoing);
    project_audio_take_back(audio, NULL, last);
}
