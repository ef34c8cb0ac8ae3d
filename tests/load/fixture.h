/* Loads projects from the scratch folder, and keeps what the loader said. */
#pragma once

#include "load/load.h"
#include "support/scratch.h"
#include "support/test.h"

enum { FIXTURE_RATE = 48000, FIXTURE_FRAMES = 4800 };

/* The model of the latest load, which the next load frees. */
extern const struct model *model;
/* The first lines that the latest load reported, with paths from the scratch folder. */
extern char said[];
extern size_t said_count;
extern enum load_fault fault;
extern size_t opened_count; /* How many audio files the latest load opened. */
extern struct dependencies dependencies;

/* Empties the scratch folder. */
int fixture_reset(void **state);
#define LOAD_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_reset, fixture_reset)

/* Writes a mono file of FIXTURE_FRAMES. Its format follows from a .flac or .ogg ending. */
void write_sound(const char *name);

/* Each returns whether there is a model. `load_text` writes foley.yaml, and a.wav beside it. */
bool load_path(const char *name);
bool load_text(const char *yaml);
/* Loads the same project again, with `model` as the previous one, which stays if this fails. */
bool load_again(enum load_mode mode, const char *definition);
/* Fails the test unless the project loads with nothing said. */
void load_cleanly(const char *yaml);

/* A project that has just one mistake, at the `location` "line:column", whose text holds `cause`.
 */
struct refusal {
    const char *yaml, *location, *cause;
};
void assert_refused(const struct refusal *refusals, size_t count);

/* A project that has just one mistake, which a ^ in its text stands just before. */
struct marked_refusal {
    const char *yaml, *cause;
};
void assert_refused_at_marks(const struct marked_refusal *refusals, size_t count);

/* These fail the test if the model has no such name. */
uint32_t id_of(enum name_space space, const char *name);
const void *definition_of(enum name_space space, const char *name);
const struct event_def *event_of(const char *name);
const struct node_def *root_of(const char *name);
const struct variable_def *variable_of(const char *name);

/* Lists the event's parameters in order, with a + after each that its plays carry. */
const char *parameters_of(const char *name);

/* Lists the files that the node's children play, separated by spaces. */
const char *files_below(const struct node_def *node);
const char *file_of(const struct node_def *node);

/* Builds a long project piece by piece; `built` hands it over until the next `add`. */
void add(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *built(void);
