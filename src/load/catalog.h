/* The things that a project names. All are declared before any is read, so they may refer to each
 * other in any order and across files; each such reference is kept, to order them by. */
#pragma once

#include "base/names.h"
#include "load/array.h"
#include "load/value.h"

/* How many things may depend each on the next: buses, followers, classes, references, posts. */
enum { MAX_CHAIN = 64 };

/* One for each set of names that must not clash. */
enum catalog_id {
    CATALOG_VARIABLES,
    CATALOG_KINDS,
    CATALOG_MODULATORS,
    CATALOG_MIXES,
    CATALOG_BUSES,
    CATALOG_ATTENUATIONS,
    CATALOG_CLASSES,
    CATALOG_SOUNDS,
    CATALOG_EVENTS,
    CATALOG_PRESETS,
    CATALOG_ZONES,
    CATALOG_PORTALS,
    CATALOG_COUNT
};

/* What a declaration is. Where a reference may be to several, it has a bit for each. */
enum sort {
    SORT_PARAMETER,
    SORT_SELECTOR,
    SORT_KIND,
    SORT_CONTROL,
    SORT_PATCH,
    SORT_GENERATOR,
    SORT_MIX,
    SORT_BUS,
    SORT_ATTENUATION,
    SORT_CLASS,
    SORT_SOUND,
    SORT_EVENT,
    SORT_PRESET,
    SORT_ZONE,
    SORT_PORTAL,
    SORT_COUNT
};

#define SORT_BIT(sort) (1u << (sort))
#define ANY_MODULATOR (SORT_BIT(SORT_CONTROL) | SORT_BIT(SORT_PATCH) | SORT_BIT(SORT_GENERATOR))

struct need {
    struct declaration *declaration;
    struct place place;
    bool delayed; /* of a post */
};

struct declaration {
    enum sort sort;
    const char *name;
    uint32_t index;  /* in its catalog */
    uint32_t serial; /* among all declarations */
    uint32_t id;     /* in the model, if the model knows such things by name */
    struct place place;
    const struct value *body; /* NULL if no file defines it */
    void *definition;         /* the model's struct for it; zeroed until the body is read */
    bool faulty;              /* it has a mistake, so nothing should be checked against it */
    struct array needs;       /* of struct need: all that its body refers to */
    struct names labels;      /* a variable's, whose ids here are their places */

    /* Of an event or a class, which shares them with those that inherit the keys. */
    struct array listed; /* of struct need: its `parameters` */
    struct array posts;  /* of struct need: the events that its actions post */

    /* Of an event or a sound. A place has no source if there is no such thing. */
    struct array unfinished; /* nodes that wait for nodes_finish() */
    uint32_t choice_count;   /* of its random nodes and sequences so far */
    struct place reads_time; /* a curve over the timeline's cursor */
    struct place needs_grid; /* something that waits for a beat or a bar */
};

struct catalog {
    struct names names;
    struct array declarations; /* of struct declaration *, by id in `names` */
};

static inline struct declaration *catalog_at(const struct catalog *catalog, uint32_t index)
{
    return ((struct declaration **)catalog->declarations.items)[index];
}

enum catalog_id catalog_of(enum sort sort);

/* Declares a name that is known to be good and new. */
struct declaration *catalog_add(struct loader *loader, enum sort sort, const char *name,
                                struct place place);
/* Declares an entry of a section such as `events`. */
void catalog_declare(struct loader *loader, enum sort sort, struct entry entry);
/* Notes that the key has been defined already, at `first`. */
void catalog_refuse_second(struct loader *loader, struct place first, const struct value *key);
/* Lets the model find the definitions by id. Follows the last declaration. */
void catalog_publish(struct loader *loader);

/* Calls `read`, and marks the declaration if that meets a mistake. */
void catalog_read(struct loader *loader, struct declaration *declaration,
                  void (*read)(struct loader *loader, struct declaration *declaration));
/* The same for each declaration of the sort. */
void catalog_read_each(struct loader *loader, enum sort sort,
                       void (*read)(struct loader *loader, struct declaration *declaration));

/* NULL if there is no such name. */
struct declaration *catalog_find(const struct loader *loader, enum catalog_id id, const char *name);
/* What `name` names, which must be of one of the `sorts`, all from one catalog. NULL if `name` is,
 * and after a mistake. */
struct declaration *catalog_resolve(struct loader *loader, const struct value *name,
                                    unsigned sorts);
/* The same, and notes that the declaration being read needs it. */
struct declaration *catalog_need(struct loader *loader, const struct value *name, unsigned sorts);
/* The id of what catalog_resolve() finds, or NO_ID. */
uint32_t catalog_id_of(struct loader *loader, const struct value *name, enum sort sort);

/* The name, if it is a good one for a `noun`; else NULL, after a mistake. */
const char *name_read(struct loader *loader, const struct value *value, const char *noun,
                      bool may_have_folders);
