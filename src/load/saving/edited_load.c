#include "load/saving/edited_load.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "load/load.h"

/* Leaves out the line and column, which are those of a text that may never be written. */
static const char *cause_in(const char *line)
{
    const char *colon = strstr(line, ": "), *cause = colon ? colon + 2 : line;
    return text_after(cause, "warning: ") ? text_after(cause, "warning: ") : cause;
}

static bool *flag_of(struct edited_load *load, const char *cause)
{
    return &load->is_old_warning[text_hash(cause, strlen(cause)) % WARNING_HASHES];
}

static void note_old(void *context, bool is_mistake, const char *line)
{
    struct edited_load *load = context;
    load->old_warning_count += !is_mistake;
    *flag_of(load, cause_in(line)) = true;
}

static void note_new(void *context, bool is_mistake, const char *line)
{
    struct edited_load *load = context;
    const char *cause = cause_in(line);
    load->warning_count += !is_mistake;
    if (!load->has_mistake && (is_mistake || !*flag_of(load, cause)))
        snprintf(load->fault, sizeof load->fault, "the edit would %s: %.500s",
                 is_mistake ? "be a mistake" : "add a warning", cause);
    load->has_mistake |= is_mistake;
}

static const struct model *load_texts(struct edited_load *load, const struct names *paths,
                                      const struct recorded_bytes *texts,
                                      diagnostic_printer *report)
{
    struct load_options options = {
        .previous = load->model,
        .mode = LOAD_EDITED,
        .edited_paths = paths,
        .edited_texts = texts,
        .plugins = load->model->plugins,
        .context = load,
        .report = report,
    };
    return load_project(load->model->path, &options);
}

const struct model *edited_load_run(struct edited_load *load, const struct names *paths,
                                    const struct recorded_bytes *texts)
{
    load->has_mistake = false;
    load->warning_count = 0;
    snprintf(load->fault, sizeof load->fault, "the edit would add a warning");
    const struct model *result = load_texts(load, paths, texts, note_new);
    if (!result || load->warning_count <= load->old_warning_count)
        return result;

    /* Most projects have no warning, and are spared the load that finds the old ones. */
    bool was_known = load->knows_old_warnings;
    if (!was_known)
        model_release(load_texts(load, &(struct names){0}, NULL, note_old));
    load->knows_old_warnings = true;
    if (load->warning_count <= load->old_warning_count)
        return result;
    model_release(result);
    /* Only a load that knows the old warnings can name the new one. */
    return was_known ? NULL : edited_load_run(load, paths, texts);
}
