/* /reload, /define and /reset. They take turns. Each makes a new version on a worker, while its
 * client's messages wait, and then has the engine install it. */
#pragma once

#include "base/list.h"
#include "control/control.h"

struct call;
struct delivery;
struct reply;

enum revision_type { REVISE_FROM_DISK, REVISE_DEFINITION, REVISE_RESET };

struct reloads {
    struct model_version *version; /* the latest */
    struct list versions;          /* all that the engine may still use */
    struct list revisions;         /* in the order of their turns */
    uint32_t count;
    int64_t installed_at;
    char *mistakes;
};

void reloads_init(struct reloads *reloads, struct model_version *first);
void reloads_free(struct reloads *reloads);

/* The call's `which` is its type, and a definition is its first argument. */
bool reload_ask(struct call *call);

/* For a delivery that has been refused as a whole. */
void reloads_withdraw(const struct delivery *delivery);

/* Starts the next, or installs what it has made. Not while a packet is being read. */
void reloads_advance(struct control *control);

/* The engine has installed one; and it is done with an old one. */
void reload_conclude(const struct reply *reply);
void reloads_retire(struct control *control, struct model_version *version);
