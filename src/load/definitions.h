/* The definitions that clients have sent, and how they take the place of what the project says.
 * They are kept as trees, one to a name, so that nothing stays of one that has been replaced. */
#pragma once

#include "load/catalog.h"

enum { MAX_DEFINITION_BYTES = 16 << 20 };

/* What a statement is about: an enum sort, or one of these. */
enum { TOPIC_SETTING = SORT_COUNT, TOPIC_ACOUSTICS, TOPIC_INCLUDE, TOPIC_COUNT };

/* One entry of a section. An include has its path as both key and value. */
struct statement {
    unsigned topic;
    struct entry entry;  /* its places have a source only during the load that made them */
    uint32_t definition; /* the one that it came with */
    size_t bytes;        /* about what it takes to write it */
    bool is_void;        /* a later one has replaced it, or it has nothing to remove */
    bool hides;          /* it stands in place of something */
    bool is_declared;
};

/* A list in which the latest word on each name holds. */
struct statements {
    struct array all; /* of struct statement */
    struct names keys;
    struct array latest; /* of uint32_t, by id in `keys`: an index into `all` */
};

struct definitions {
    struct statements sent;     /* as clients wrote them */
    struct statements in_force; /* with what their files say in place of the includes */
    struct array stated[TOPIC_COUNT - SORT_COUNT]; /* of struct entry: all that is no declaration */
};

/* The steps of a load, in order. */

/* Takes over the previous model's. Returns the source of this load's own, if it has one. */
const struct source *definitions_inherit(struct loader *loader);
/* For each statement of this load's own definition. */
void definitions_add(struct loader *loader, unsigned topic, struct entry entry);
/* Copies them into the model's origin. False, after a mistake, if they are too many. */
bool definitions_keep(struct loader *loader, const struct source *newest);
/* For each of those in turn or, if it is an include, for each statement of its files. */
void definitions_enforce(struct loader *loader, unsigned topic, struct entry entry);
/* For each statement of the project: declares it, or the definition that replaces it. */
void definitions_declare(struct loader *loader, unsigned topic, struct entry entry);
/* For what the project has without a statement: true if a definition replaces or removes it. */
bool definitions_hide(struct loader *loader, unsigned topic, const char *name);
/* Declares those that replace nothing. */
void definitions_finish(struct loader *loader);

/* Notes that they are past MAX_DEFINITION_BYTES. */
void definitions_refuse_size(struct loader *loader, const struct source *source);

/* All that has been declared of a topic such as the settings, as one map. */
const struct value *definitions_map(struct loader *loader, unsigned topic, struct place place);
