/* The definitions that clients have sent with /define, which override what the project's files say.
 * One tree of values is kept for each name, so nothing remains of a replaced definition. */
#pragma once

#include "load/context/loader.h"

enum { MAX_DEFINITION_BYTES = 16 << 20 };

/* A statement's topic is an enum symbol_type or one of these. */
enum {
    TOPIC_SETTING = SYMBOL_TYPE_COUNT,
    TOPIC_ACOUSTICS,
    TOPIC_REVERB_BUS, /* The one statement of this topic is the key `bus` of `acoustics`. */
    TOPIC_INCLUDE,
    TOPIC_SUBTITLES,
    TOPIC_COUNT
};

/* A statement is one entry of a section. An include, or a file of subtitles, has its path as both
 * key and value. */
struct statement {
    unsigned topic;
    /* The entry's locations have a valid file only during the load that made them. */
    struct entry entry;
    uint32_t definition; /* The number of the /define that sent the statement. */
    size_t bytes;        /* Roughly how long the statement is as text. */
    bool is_obsolete; /* A later statement has replaced this one, or it is a removal of nothing. */
    bool overrides;   /* The statement overrides something. */
    bool is_declared;
};

/* A list in which the latest statement about each name holds. */
struct statements {
    struct array all; /* Holds struct statement. */
    struct names keys;
    struct array latest; /* Holds a uint32_t index into `all` for each id in `keys`. */
};

struct definitions {
    struct loader *loader;
    bool are_too_large;     /* The definitions exceed MAX_DEFINITION_BYTES. */
    struct statements sent; /* The statements as clients wrote them. */
    /* The statements of `sent`, with each include replaced by what its files say. */
    struct statements in_force;
    /* Each holds the struct entry items of a topic that declares no symbols. */
    struct array stated[TOPIC_COUNT - SYMBOL_TYPE_COUNT];
};

/* A load calls the following functions in this order. */

/* Takes over the previous model's definitions, unless the load is partial. Returns the file that
 * stands for this load's new definition, or NULL if it has none. */
const struct input_file *definitions_inherit(struct definitions *definitions);
/* Adds one statement of this load's new definition. */
void definitions_add(struct definitions *definitions, unsigned topic, struct entry entry);
/* Adds the statements to the model's record. Returns false, after a mistake, if they are too
 * large. */
bool definitions_keep(struct definitions *definitions, const struct input_file *newest);
/* Puts a kept statement, or a statement of a file that one includes, in force. */
void definitions_enforce(struct definitions *definitions, unsigned topic, struct entry entry);
/* Declares a statement of the project's files, or else the definition that overrides it. */
void definitions_declare(struct definitions *definitions, unsigned topic, struct entry entry);
/* Declares a statement of a bank's files, which no definition overrides. */
void definitions_declare_in_bank(struct definitions *definitions, unsigned topic,
                                 struct entry entry);
/* Declares the definitions that no statement of the project's files has met. */
void definitions_declare_rest(struct definitions *definitions);
/* Returns whether a definition replaces or removes a name that no statement declares. */
bool definitions_override(struct definitions *definitions, unsigned topic, const char *name);
/* Forgets the removals that have turned out to remove nothing. */
void definitions_finish(struct definitions *definitions);

/* Reports that the definitions exceed MAX_DEFINITION_BYTES. */
void definitions_refuse_size(struct definitions *definitions, const struct input_file *file);

/* Returns all entries of a topic such as the settings, as one map. */
const struct value *definitions_map(struct definitions *definitions, unsigned topic,
                                    struct location location);
