/* What the caller of load_project() asks for. */
#pragma once

#include "load/files/dependencies.h"
#include "load/plugins/plugins.h"
#include "load/yaml/diagnostics.h"
#include "model/model.h"

/* Every mode but the first replays the previous model's record of the project's files, whatever is
 * on the disk. */
enum load_mode {
    LOAD_FROM_DISK, /* Reads the files afresh, and keeps the definitions that clients have added. */
    LOAD_DEFINITION,     /* Adds `definition` to the clients' definitions. */
    LOAD_NO_DEFINITIONS, /* Drops the clients' definitions. */
    LOAD_EDITED,         /* Reads `edited_texts` in place of what some files said. */
};

/* The gravest class of mistake that a load met, in rising order. */
enum load_fault { FAULT_MISTAKE, FAULT_LIMIT, FAULT_FORBIDDEN };

struct load_options {
    /* The model whose ids, voice limits, loaded banks and unchanged clips to keep, or NULL. It may
     * be in use during the load. */
    const struct model *previous;
    enum load_mode mode;
    const char *definition; /* The YAML text for LOAD_DEFINITION. */
    enum load_fault *fault; /* If not NULL, this is written when the load fails. */
    /* If not NULL, this gains each file and folder whose change would matter, even a missing
     * one. */
    struct dependencies *dependencies;
    const struct plugins *plugins; /* The plug-ins may be NULL, and must outlive the model. */
    void *context;
    diagnostic_printer *report;
    bool reads_all_audio; /* Every file is decoded to its end, to find any damage. */
    /* If not NULL, receives the count of audio files opened. Both callbacks run on the caller's
     * thread. */
    void (*progress)(void *context, size_t done, size_t total);

    const struct names *edited_paths; /* For LOAD_EDITED, each id has one of the texts. */
    const struct recorded_bytes *edited_texts;
};
