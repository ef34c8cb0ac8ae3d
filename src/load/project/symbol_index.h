/* What a model remembers of its symbols, so that a /define can compile only those that it touches.
 * The index knows no key of the project file: a symbol may depend on any name that occurs as a text
 * in its body. That finds more than it need, but never less. */
#pragma once

#include "load/project/definitions.h"

struct indexed_symbol {
    enum symbol_type type;
    uint32_t order;
    const char *name;
    struct location location;
    /* A symbol that a partial load can compile again has a body. Any other is used as it is. */
    const struct value *body;
    const char *family; /* A member has the name of its family here. */
    void *definition;
    struct names labels;
    const struct indexed_symbol *next; /* The next of this name, in another table or bank. */
};

struct mention {
    uint32_t word; /* A symbol of this name has the text in its body, or has had. */
    const struct mention *next;
};

/* A copy of the struct may be changed from a new storage, and the original stays as it was. */
struct symbol_index {
    struct names words;           /* These are the symbols' names, and the texts in their bodies. */
    struct shared_array symbols;  /* Holds the first struct indexed_symbol for each word. */
    struct shared_array mentions; /* Holds the first struct mention for each word. */
    struct names overridden;      /* A /define has replaced or removed what files say of these. */
    uint32_t next_order;
    size_t value_count;
};

/* Returns whether a change to a symbol of this type leaves the mixing as it is. */
bool symbol_can_be_compiled_alone(unsigned type);

/* Indexes all symbols of a whole load that has no mistake. */
const struct symbol_index *symbol_index_build(struct definitions *definitions);

/* Puts a client's statement in place of the main project's symbol of that name, if there is one.
 * Returns whether a removal hides something that a file says. */
bool symbol_index_apply(struct symbol_index *index, struct loader *loader,
                        const struct statement *statement);

/* Returns NO_ID if the index has never met the text. */
uint32_t symbol_index_word(const struct symbol_index *index, const char *text);

typedef void text_visitor(void *context, const char *text);
/* Visits every text in the value, keys too, and each <name> within those. The value may be NULL. */
void value_each_text(const struct value *value, text_visitor *visit, void *context);
