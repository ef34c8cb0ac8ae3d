/* The symbol tables, which hold the things that a project names. All symbols are declared before
 * any is read, so they may refer to each other in any order and across files. */
#pragma once

#include "assets/clip_file.h"
#include "assets/clip_group.h"
#include "base/names.h"
#include "load/yaml/array.h"
#include "load/yaml/value.h"

struct loader;

/* The longest chain of buses, followers, classes, references or posts that depend on each other. */
enum { MAX_CHAIN = 64 };

/* Each table holds one set of names that must not clash. */
enum symbol_table_id {
    TABLE_VARIABLES,
    TABLE_KINDS,
    TABLE_MODULATORS,
    TABLE_MIXES,
    TABLE_BUSES,
    TABLE_ATTENUATIONS,
    TABLE_CLASSES,
    TABLE_SOUNDS,
    TABLE_EVENTS,
    TABLE_FAMILIES,
    TABLE_GROUPS,
    TABLE_PRESETS,
    TABLE_ZONES,
    TABLE_PORTALS,
    TABLE_BANKS,
    SYMBOL_TABLE_COUNT
};

/* A mask of SYMBOL_BIT()s says which types a reference may name. */
enum symbol_type {
    SYMBOL_PARAMETER,
    SYMBOL_SELECTOR,
    SYMBOL_KIND,
    SYMBOL_CONTROL,
    SYMBOL_PATCH,
    SYMBOL_GENERATOR,
    SYMBOL_MIX,
    SYMBOL_BUS,
    SYMBOL_ATTENUATION,
    SYMBOL_CLASS,
    SYMBOL_SOUND,
    SYMBOL_EVENT,
    SYMBOL_FAMILY,
    SYMBOL_GROUP,
    SYMBOL_PRESET,
    SYMBOL_ZONE,
    SYMBOL_PORTAL,
    SYMBOL_BANK,
    SYMBOL_TYPE_COUNT
};

#define SYMBOL_BIT(type) (1u << (type))
#define ANY_MODULATOR \
    (SYMBOL_BIT(SYMBOL_CONTROL) | SYMBOL_BIT(SYMBOL_PATCH) | SYMBOL_BIT(SYMBOL_GENERATOR))

/* These have trees of nodes. */
#define ANY_TREE (SYMBOL_BIT(SYMBOL_SOUND) | SYMBOL_BIT(SYMBOL_EVENT) | SYMBOL_BIT(SYMBOL_FAMILY))

/* One symbol's reference to another. Symbols are put in order by their needs. */
struct need {
    struct symbol *symbol;
    struct location location;
    bool delayed; /* The need is a post that has a delay. */
    /* The need is for a bank's event that the post before it takes while the bank is loaded. */
    bool is_alternative;
};

/* The keys `stream` and `preload`, which hold for the clips below them. */
struct loading {
    enum streaming streaming;
    enum preload preload;
};

struct symbol {
    enum symbol_type type;
    const char *name;
    uint32_t bank;   /* Only this bank can use the symbol, unless it is MAIN_PROJECT. */
    uint32_t order;  /* The symbol's place among all that the project has declared. */
    uint32_t index;  /* The symbol's index in its table. */
    uint32_t serial; /* The symbol's index among all symbols. */
    uint32_t id; /* The id in the model, or NO_ID if the model has no name space for the type. */
    struct location location;
    const struct value *body; /* The body is NULL if no file defines the symbol. */
    /* The model's struct for the symbol, which is zeroed until the body is read. */
    void *definition;
    bool faulty;        /* The symbol has a mistake, so nothing should be checked against it. */
    struct array needs; /* Holds a struct need for each reference in the body. */
    /* A variable's labels. An id here is an index into the variable's own list. */
    struct names labels;

    struct symbol *namesake; /* The next event of this name, in another bank. */

    struct symbol *family; /* An event that has no body may be a member of this family. */
    uint32_t member_index; /* The member's index in its family's `members`. */
    const struct value *member_entry; /* This map gives the member its own numbers, or is NULL. */

    /* The next two are for families. */
    struct array members;       /* Holds a struct symbol * for each. */
    struct array starred_clips; /* Holds a struct starred_clip for each. */

    /* The next three are for events, families and classes. An heir starts with its class's. */
    struct loading loading;
    struct array listed; /* Holds a struct need for each of the key `parameters`. */
    struct array posts;  /* Holds a struct need for each event that the actions post. */

    /* The rest is for ANY_TREE. A location with no file means none. */
    struct array audio_uses; /* These belong to load/audio/clip_groups.c. */
    const struct clip_group *audio;
    uint8_t streaming_passed;
    struct array unfinished;      /* The nodes that wait for nodes_finish(). */
    uint32_t choice_count;        /* How many nodes that remember a choice have been numbered. */
    struct location reads_time;   /* Where a curve reads the timeline's cursor. */
    struct location needs_grid;   /* Where a node waits for a beat or a bar. */
    struct location prefers_grid; /* Where a rule waits for one, but need not. */
};

struct symbol_table {
    struct names names;
    struct array symbols; /* Holds a struct symbol * for each id in `names`. */
};

static inline struct symbol *symbol_at(const struct symbol_table *table, uint32_t index)
{
    return ((struct symbol **)table->symbols.items)[index];
}

static inline bool symbol_is_tree(const struct symbol *symbol)
{
    return ANY_TREE & SYMBOL_BIT(symbol->type);
}

/* Returns the name under which the symbol is written. A mistake that all members of a family share
 * is thereby reported once. */
static inline const char *symbol_written_name(const struct symbol *symbol)
{
    return symbol->family ? symbol->family->name : symbol->name;
}

/* Returns whether a key of `events` names a family. Its last part is then a lone star. */
bool name_is_of_family(const char *name);

enum symbol_table_id symbol_table_of(enum symbol_type type);

/* Declares a name that is known to be good and new. The file that names a symbol, or that refers to
 * one, says which bank that is in. */
struct symbol *symbol_add(struct loader *loader, enum symbol_type type, const char *name,
                          struct location location);
void symbol_check_name(struct loader *loader, enum symbol_type type, const struct value *key);
/* Declares an entry of a section such as `events`. */
void symbol_declare(struct loader *loader, enum symbol_type type, struct entry entry);
/* Reports that `key` is defined both here and at `first`. */
void symbol_refuse_duplicate(struct yaml_context *yaml, struct location first,
                             const struct value *key);
/* Lets the model find all definitions but those of events, zones and portals by id. Call it after
 * the last symbol is declared. */
void symbols_publish(struct loader *loader);

/* Calls `read` with the symbol as the current one, and marks it faulty on any mistake. */
void symbol_read(struct loader *loader, struct symbol *symbol,
                 void (*read)(struct loader *loader, struct symbol *symbol));
/* Calls symbol_read() for each symbol of the type. */
void symbols_read_each(struct loader *loader, enum symbol_type type,
                       void (*read)(struct loader *loader, struct symbol *symbol));

/* Returns NULL if the main project has no such name. */
struct symbol *symbol_find(const struct loader *loader, enum symbol_table_id id, const char *name);
/* Returns NULL unless that very bank, which may be MAIN_PROJECT, has the name. */
struct symbol *symbol_find_in_bank(struct loader *loader, enum symbol_table_id id, uint32_t bank,
                                   const char *name);

/* Returns the first of the events with that id, in any bank. */
struct symbol *symbol_first_namesake(const struct loader *loader, uint32_t id);
/* Returns the symbol that `name` names, which must be of one of the `types`, all from one table.
 * Returns NULL if `name` is NULL, and after a mistake. */
struct symbol *symbol_resolve(struct loader *loader, const struct value *name, unsigned types);
/* Resolves `name`, and records that the current symbol needs the result. */
struct symbol *symbol_need(struct loader *loader, const struct value *name, unsigned types);
/* Returns the id of the symbol that symbol_resolve() finds, or NO_ID. */
uint32_t symbol_id_of(struct loader *loader, const struct value *name, enum symbol_type type);

/* Returns the name if it is valid for a `noun`, or NULL after a mistake. */
const char *name_read(struct yaml_context *yaml, const struct value *value, const char *noun,
                      bool may_have_folders);
