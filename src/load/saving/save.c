#include "load/saving/save.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "load/saving/edited_load.h"
#include "load/saving/file_replacement.h"
#include "load/saving/source_writer.h"
#include "load/saving/text_encoding.h"
#include "load/saving/value_edit.h"
#include "os/locale.h"

/* Each trial loads the project, so the search for the values that spoil a save is cut short once it
 * has read SEARCH_VALUES values of YAML. A trial counts for TRIAL_VALUES more than it reads. */
enum { LEAST_TRIALS = 40, SEARCH_VALUES = 4000000, TRIAL_VALUES = 1000 };

/* A number may be read back this far from what was written, since ranges are kept in floats. */
#define TOLERANCE 1e-5

struct planned_edit {
    struct value_edit edit;
    const char **refusal;
    bool is_on_trial;
    struct planned_edit *next_in_file;
};

struct saver {
    const struct model *model;
    struct save *save;
    struct yaml_context yaml;   /* The scratch memory lasts for one trial. */
    struct planned_edit *edits; /* There is one for each change. */
    struct names paths;
    struct array files;       /* Holds a struct edited_file for each id in `paths`. */
    struct array first_edits; /* Holds a struct planned_edit * for each id in `paths`. */
    uint32_t trials;
    const struct model *result; /* This is NULL unless the latest trial has succeeded. */
    struct edited_load load;
};

static bool is_wanted(const struct planned_edit *planned)
{
    return planned->is_on_trial && !*planned->refusal;
}

static void refuse(struct saver *saver, struct planned_edit *planned, const char *cause)
{
    *planned->refusal = arena_text(&saver->save->arena, cause, strlen(cause));
}

static void plan(struct saver *saver, uint32_t index)
{
    struct arena *arena = &saver->save->arena;
    struct planned_edit *planned = &saver->edits[index];
    planned->edit.change = &saver->save->changes[index];
    planned->refusal = &saver->save->refusals[index];
    *planned->refusal = value_edit_locate(&planned->edit, saver->model);
    if (*planned->refusal)
        return;

    const struct input_file *input = planned->edit.symbol->location.file;
    uint32_t id = names_intern(&saver->paths, arena, input->path);
    struct edited_file *file = ARRAY_REACH(&saver->files, arena, struct edited_file, id);
    struct planned_edit **first =
        ARRAY_REACH(&saver->first_edits, arena, struct planned_edit *, id);
    if (!file->file) {
        struct project_files disk = {.replayed = saver->model->record};
        file->file = input;
        file->before = record_replay(&disk, record_key(&saver->yaml, input, ""));
    }
    planned->next_in_file = *first;
    *first = planned;
}

/* Editing */

static bool is_shared(const struct value_edit *edit)
{
    return (edit->scalars[0] && edit->scalars[0]->uses > 1) ||
           (edit->scalars[1] && edit->scalars[1]->uses > 1);
}

/* Returns false if it has refused an edit, which the tree may then hold a part of. */
static bool apply_edits(struct saver *saver, struct source_tree *tree, struct planned_edit *first)
{
    bool is_clean = true;
    for (struct planned_edit *each = first; each; each = each->next_in_file) {
        const char *cause =
            is_wanted(each) ? value_edit_apply(&each->edit, saver->model, tree) : NULL;
        if (cause)
            refuse(saver, each, cause);
        is_clean &= !cause;
    }
    source_count_uses(tree);
    for (struct planned_edit *each = first; each; each = each->next_in_file) {
        if (!is_wanted(each) || !is_shared(&each->edit))
            continue;
        struct location location = each->edit.symbol->location;
        refuse(saver, each,
               scratch_format(&saver->yaml,
                              "%s:%u: the text has an anchor, and is used elsewhere too",
                              location.file->display_path, location.line));
        is_clean = false;
    }
    return is_clean;
}

/* Returns false unless the new text says just what the old one does with the edits. */
static bool edit_file(struct saver *saver, struct edited_file *file, struct planned_edit *first)
{
    struct recorded_bytes text = text_decode(&saver->yaml, file->before);
    struct source_tree *tree = NULL;
    do
        tree = source_parse(&saver->yaml, text);
    while (tree && !apply_edits(saver, tree, first));
    if (!tree)
        return false;
    text = source_write(tree);
    file->after = text_encode_like(&saver->yaml, text, file->before);
    const struct source_tree *read_back = source_parse(&saver->yaml, text);
    return read_back && source_equals(tree->root.value, read_back->root.value);
}

/* Checking */

struct comparison {
    struct saver *saver;
    int64_t surplus;        /* The new model has this many more values than the old. */
    const char *difference; /* This tells of a value that is not as wanted, or is NULL. */
    bool has_refused;       /* An edit has been found to cause a difference. */
};

/* Returns NULL unless an edit of the value is wanted. */
static struct planned_edit *wanted_edit_of(const struct saver *saver, struct mixer_value value)
{
    const struct save *save = saver->save;
    const struct mixer_change *change =
        bsearch(&value, save->changes, save->count, sizeof *change, mixer_value_compare);
    struct planned_edit *planned = change ? &saver->edits[change - save->changes] : NULL;
    return planned && is_wanted(planned) ? planned : NULL;
}

static const char *describe_side_effect(struct saver *saver, struct mixer_value value)
{
    struct yaml_context *yaml = &saver->yaml;
    struct mixer_value_def def;
    mixer_value_find(saver->result, value, &def);
    const char *member = def.member ? scratch_format(yaml, "\"%s\" in ", def.member) : "";
    const char *bank = value.kind == MIXER_EVENT && value.member != MAIN_PROJECT
                           ? scratch_format(yaml, " in the bank \"%s\"",
                                            model_name(saver->result, NAMES_BANK, value.member))
                           : "";
    return scratch_format(yaml, "the edit would also change the %s of %s\"%s\"%s",
                          value.kind == MIXER_SEND ? "send" : def.field.key, member, def.owner,
                          bank);
}

/* Several banks may include one file. An edit for one of them then moves the others' fader too. */
static void refuse_namesakes(struct comparison *comparison, struct mixer_change moved)
{
    struct saver *saver = comparison->saver;
    struct value_edit place = {.change = &moved};
    if (value_edit_locate(&place, saver->model))
        return;
    struct mixer_value value = moved.value;
    for (const struct namesakes *each = model_namesakes(saver->model, value.owner); each;
         each = each->next) {
        value.member = each->event->bank;
        struct planned_edit *planned = wanted_edit_of(saver, value);
        if (!planned || strcmp(planned->edit.symbol->location.file->path,
                               place.symbol->location.file->path) != 0)
            continue;
        refuse(saver, planned, comparison->difference);
        comparison->has_refused = true;
    }
}

static void count_old_value(void *context, struct mixer_value value, float number)
{
    (void)value, (void)number;
    ((struct comparison *)context)->surplus--;
}

static bool is_read_back(float written, float number)
{
    return fabsf(number - written) <= TOLERANCE * fabsf(number) + TOLERANCE / 10;
}

static void compare_new_value(void *context, struct mixer_value value, float number)
{
    struct comparison *comparison = context;
    const struct planned_edit *planned = wanted_edit_of(comparison->saver, value);
    struct mixer_value_def old;
    bool existed = mixer_value_find(comparison->saver->model, value, &old);
    comparison->surplus++;
    if (existed && (planned ? is_read_back(planned->edit.written, number) : number == old.number))
        return;
    comparison->difference = describe_side_effect(comparison->saver, value);
    if (existed && value.kind == MIXER_EVENT)
        refuse_namesakes(comparison, (struct mixer_change){value, .project = old.number});
}

static struct comparison compare_result(struct saver *saver)
{
    struct comparison comparison = {.saver = saver};
    mixer_values_each(saver->model, count_old_value, &comparison);
    mixer_values_each(saver->result, compare_new_value, &comparison);
    if (!comparison.difference && comparison.surplus != 0)
        comparison.difference = "the edit would take other mixer values out of the project";
    return comparison;
}

static const struct model *load_edited(struct saver *saver)
{
    const struct edited_file *files = saver->files.items;
    struct recorded_bytes *texts =
        SCRATCH_NEW(&saver->yaml, struct recorded_bytes, saver->files.count);
    bool any_differs = false;
    for (uint32_t i = 0; i < saver->files.count; i++) {
        texts[i] = files[i].after;
        any_differs |= edited_file_differs(&files[i]);
    }
    return any_differs ? edited_load_run(&saver->load, &saver->paths, texts)
                       : model_retain(saver->model);
}

static void drop_result(struct saver *saver)
{
    model_release(saver->result);
    saver->result = NULL;
}

/* Makes the edits that are on trial, in memory, and loads the result. Returns NULL, or what is
 * wrong with it. */
static const char *run_trial(struct saver *saver)
{
    saver->trials++;
    drop_result(saver);
    arena_free(&saver->yaml.scratch);
    saver->yaml.scratch = (struct arena){.on_exhaustion = &saver->yaml.out_of_memory};
    for (uint32_t i = 0; i < saver->files.count; i++) {
        if (!edit_file(saver, (struct edited_file *)saver->files.items + i,
                       ((struct planned_edit **)saver->first_edits.items)[i]))
            return "it cannot be written there without changing what else the file says";
    }
    saver->result = load_edited(saver);
    if (!saver->result)
        return saver->load.fault;
    struct comparison comparison = compare_result(saver);
    if (comparison.difference)
        drop_result(saver);
    return comparison.has_refused ? run_trial(saver) : comparison.difference;
}

static bool may_search_on(const struct saver *saver)
{
    const struct symbol_index *index = saver->model->record->index;
    return saver->trials < LEAST_TRIALS ||
           (index && saver->trials < SEARCH_VALUES / (index->value_count + TRIAL_VALUES));
}

/* Puts the edits of a span on trial, beside those before it, and halves the span if that fails. */
static void admit(struct saver *saver, uint32_t first, uint32_t count)
{
    struct planned_edit *edits = saver->edits + first;
    for (uint32_t i = 0; i < count; i++)
        edits[i].is_on_trial = true;
    const char *cause = may_search_on(saver)
                            ? run_trial(saver)
                            : "too many values beside this one cannot be written; save it alone";
    if (!cause)
        return;
    bool is_final = count == 1 || !may_search_on(saver);
    for (uint32_t i = 0; i < count; i++) {
        edits[i].is_on_trial = false;
        if (is_final && !*edits[i].refusal)
            refuse(saver, &edits[i], cause);
    }
    if (!is_final) {
        admit(saver, first, count / 2);
        admit(saver, first + count / 2, count - count / 2);
    }
}

/* Returns NULL, or why the save has failed as a whole. */
static const char *edit_and_replace_files(struct saver *saver)
{
    struct save *save = saver->save;
    if (setjmp(saver->yaml.out_of_memory)) {
        if (saver->yaml.borrowed)
            saver->yaml.give_back(saver->yaml.borrowed);
        return "the daemon is out of memory";
    }
    save->arena.on_exhaustion = saver->yaml.scratch.on_exhaustion = &saver->yaml.out_of_memory;
    qsort(save->changes, save->count, sizeof *save->changes, mixer_value_compare);
    save->refusals = ARENA_NEW(&save->arena, const char *, save->count);
    saver->edits = ARENA_NEW(&save->arena, struct planned_edit, save->count);
    /* Each edit goes to the front of its file's list, and added keys should come in order. */
    for (uint32_t i = save->count; i-- > 0;)
        plan(saver, i);
    admit(saver, 0, save->count);
    const char *fault = saver->result ? NULL : run_trial(saver);
    return fault ? fault
                 : files_replace(&saver->yaml, saver->model->record, saver->files.items,
                                 saver->files.count);
}

const struct model *project_save(const struct model *model, struct save *save)
{
    struct saver saver = {model, .save = save, .load.model = model};
    struct saved_locale locale;
    const char *fault = "the daemon is out of memory";
    if (locale_use_plain(&locale)) {
        fault = edit_and_replace_files(&saver);
        locale_restore(&locale);
    }
    if (fault) {
        snprintf(save->fault, sizeof save->fault, "%s", fault);
        drop_result(&saver);
    }
    save->arena.on_exhaustion = NULL;
    arena_free(&saver.yaml.scratch);
    return saver.result;
}
