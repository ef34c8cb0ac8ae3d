/* Has the streamer keep the audio of the events that are loaded, and of any others for as long as
 * they have plays. Each call costs what the two models differ by. */
#pragma once

#include "assets/streamer.h"
#include "base/list.h"
#include "model/model.h"

struct project_audio {
    struct streamer *streamer;
    struct list outgoing; /* These events are no longer loaded, but still have plays. */
};

void project_audio_init(struct project_audio *audio, struct streamer *streamer,
                        const struct model *first);
/* `last` is the model whose audio is being kept. The engine must have stopped. */
void project_audio_free(struct project_audio *audio, const struct model *last);

/* Any thread may call these three. The first adds the audio of the events that `to` has and `from`
 * lacks, the second blocks until that is loaded, and the third undoes the first. */
void project_audio_add(const struct project_audio *audio, const struct model *from,
                       const struct model *to);
void project_audio_await(const struct project_audio *audio, const struct model *from,
                         const struct model *to);
void project_audio_take_back(const struct project_audio *audio, const struct model *from,
                             const struct model *to);

/* Lets go of the events that `from` has and `to` lacks, once the engine has installed `to`. */
void project_audio_let_go(struct project_audio *audio, const struct model *from,
                          const struct model *to);

/* Visits the entry pages of the events that are no longer loaded, but still have plays. */
void project_audio_each_outgoing_page(const struct project_audio *audio, page_visitor *visit,
                                      void *context);

/* Lets go of the events whose last play has ended since. `model` gives the budget. */
void project_audio_poll(struct project_audio *audio, const struct model *model);
