/* Changing the model under a running engine.
 *
 * Every table whose size depends on the model is built off the audio thread, in an understudy: an
 * engine that has learnt the new model but has no plays. Installing it moves those tables into the
 * live engine, and carries the live values over by id. A play whose event has kept its shape takes
 * the new definition; any other finishes on the old one, which lasts for as long as it is used. */
#pragma once

#include "engine/mover.h"
#include "link/command.h"
#include "link/model_version.h"

struct bus;
struct buses;
struct engine;
struct modulation;
struct play;
struct understudy;

/* understudy.c; not for the audio thread. The first version, in the format of `like`. */
struct understudy *understudy_create(const struct engine *like, const struct model *model);

/* differences.c; not for the audio thread. How an event has changed, besides its numbers. */
enum difference {
    DIFFERS_IN_SHAPE = 1,
    DIFFERS_IN_PATH =
        2, /* its bus, sends, types of effect or envelopes, which no voice can ramp to */
    DIFFERS_IN_TIME = 4, /* its tempo, or what lies where on its timeline */
};
void differences_find(struct understudy *version, const struct understudy *forerunner);

/* install.c. With `afresh`, all values are as the model gives them. */
void version_install(struct engine *engine, struct understudy *version, bool afresh);

/* At the start of a block: hands back the old versions that nothing uses. */
void versions_retire(struct engine *engine);

/* What the live engine had before its tables were replaced. */
struct heritage {
    struct understudy *version;
    const struct model *model;
    struct event_state *events;
    const struct global *globals;
    const struct modulation *modulation;
    const struct buses *buses;
    bool afresh;
};

/* A live value stays, unless the project itself has changed what it would be. */
static inline bool heritage_keeps(const struct heritage *old, double was_authored, double authored)
{
    return !old->afresh && was_authored == authored;
}

/* Each has a file of its own. */
void inherit_variables(struct engine *engine, const struct heritage *old);
void inherit_modulation(struct engine *engine, const struct heritage *old);
void inherit_buses(struct engine *engine, const struct heritage *old);
void inherit_rack(struct engine *engine, const struct heritage *old, struct bus *bus,
                  const struct bus *was);
void inherit_rooms(struct engine *engine, const struct heritage *old);
void inherit_plays(struct engine *engine, const struct heritage *old);

/* inherit_plays.c, before the tables are replaced: notes how each real play sounds. */
void plays_take_impressions(struct engine *engine);

/* outdated.c: whether what was meant for one model means the same in another. Those that are not
 * const make it do so, if they can. */
bool variable_is_alike(uint32_t id, const struct model *from, const struct model *to);
bool modulator_is_alike(uint32_t id, const struct model *from, const struct model *to);
bool setting_update(struct setting *setting, uint32_t variable, const struct model *from,
                    const struct model *to);
bool command_update(struct command *command, const struct model *from, const struct model *to);
bool action_still_applies(const struct action_def *action, const struct model *from,
                          const struct model *to);
