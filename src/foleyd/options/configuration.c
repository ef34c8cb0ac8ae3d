#include "foleyd/options/configuration.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "foleyd/options/option_table.h"
#include "load/files/paths.h"
#include "load/yaml/document_file.h"
#include "os/files.h"
#include "os/log.h"

struct configuration {
    struct options *options;
    /* Keys that the command line has set are read into this, only to check them. */
    struct options overridden;
    struct arena *texts;
    uint32_t seen; /* Each key has a bit. */
};

static const char *read_project(struct options *options, const char *text)
{
    options->project = text;
    return NULL;
}

static const struct option project_option = {"--project", "PROJECT", DAEMON | IS_PATH, read_project,
                                             NULL};

/* The keys are the table's rows, then `project`. Returns NULL for a row that is no key. */
static const struct option *key_option(uint32_t index)
{
    const struct option *option = index < option_count ? &option_table[index] : &project_option;
    return option->flags & DAEMON && !(option->flags & IS_NO_KEY) ? option : NULL;
}

static const char *key_name(const struct option *option)
{
    return option->name + strlen("--");
}

/* A path runs from the file's own folder, or from the home folder after ~/. Returns NULL after a
 * mistake. */
static const char *read_path(struct yaml_context *yaml, const struct value *value)
{
    const char *typed = path_as_typed(yaml, value), *home = getenv("HOME");
    if (!typed || typed[0] == '/')
        return typed;
    if (home && strncmp(typed, "~/", 2) == 0)
        return scratch_format(yaml, "%s%s", home, typed + 1);
    return scratch_format(yaml, "%s%s", path_folder(yaml, value->location.file->path), typed);
}

static void read_value(struct yaml_context *yaml, const struct value *value,
                       const struct option *option, struct options *options, struct arena *texts)
{
    const char *text =
        option->flags & IS_PATH ? read_path(yaml, value) : value_text(yaml, value, "one value");
    if (!text)
        return;
    if (!(option->flags & IS_PATH))
        text = value_as_written(value); /* A device is found by the bytes of its name. */
    const char *kept = arena_text(texts, text, strlen(text));
    const char *wanted = option->read(options, kept);
    if (wanted)
        value_refuse(yaml, value, wanted);
}

static void read_switch(struct yaml_context *yaml, const struct value *value,
                        const struct option *option, struct options *options)
{
    bool is_on = false;
    if (!value_is_truth(value, &is_on))
        value_refuse(yaml, value, "true or false");
    else if (is_on)
        option->read(options, "");
}

/* A key with no value keeps its default; but `null` is the name of a device. */
static void read_key(struct yaml_context *yaml, struct configuration *configuration, uint32_t index,
                     const struct value *value)
{
    const struct option *option = key_option(index);
    struct options *options = configuration->options;
    if (value->is_null && !(value_is_word(value, "null") && strcmp(option->name, "--device") == 0))
        return;
    if (option == &project_option ? options->project != NULL : options->given & 1u << index)
        options = &configuration->overridden;
    options->given |= 1u << index;

    if (!option->value[0]) {
        read_switch(yaml, value, option, options);
    } else if (option->flags & REPEATS) {
        for (uint32_t i = 0; i < value_item_count(value); i++)
            read_value(yaml, value_item(value, i), option, options, configuration->texts);
    } else {
        read_value(yaml, value, option, options, configuration->texts);
    }
}

static void refuse_key(struct yaml_context *yaml, const struct value *key)
{
    mistake(yaml, key->location, "unknown key \"%s\"", key->text);
    struct spelling *spelling = suggest(yaml, key->text, option_count);
    for (uint32_t i = 0; spelling && i <= option_count; i++) {
        if (key_option(i))
            spelling_offer(spelling, key_name(key_option(i)));
    }
}

static void read_entry(struct yaml_context *yaml, struct configuration *configuration,
                       const struct entry *entry)
{
    for (uint32_t i = 0; i <= option_count; i++) {
        if (!key_option(i) || !value_is_word(entry->key, key_name(key_option(i))))
            continue;
        if (!(configuration->seen & 1u << i))
            read_key(yaml, configuration, i, entry->value);
        else if (!entry->merged)
            mistake(yaml, entry->key->location, "\"%s\" is given twice", key_name(key_option(i)));
        configuration->seen |= 1u << i;
        return;
    }
    refuse_key(yaml, entry->key);
}

static void read_root(struct yaml_context *yaml, const struct value *root, void *context)
{
    struct configuration *configuration = context;
    configuration->texts->on_exhaustion = &yaml->out_of_memory;
    uint32_t count = value_entry_count(yaml, root, "options, as in \"port: 17770\"");
    for (uint32_t i = 0; i < count; i++)
        read_entry(yaml, configuration, &root->entries[i]);
}

/* Returns NULL if there is no such file. A broken link or a closed folder is for the reader to
 * report. */
static const char *usual_path(void)
{
    static char path[PATH_MAX];
    const char *folder = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (folder && folder[0] == '/')
        snprintf(path, PATH_MAX, "%s/foleyd/foleyd.yaml", folder);
    else if (home)
        snprintf(path, PATH_MAX, "%s/.config/foleyd/foleyd.yaml", home);
    else
        return NULL;

    return file_link_status(path).type != FILE_MISSING || (errno != ENOENT && errno != ENOTDIR)
               ? path
               : NULL;
}

static void report(void *context, bool is_mistake, const char *line)
{
    (void)context;
    log_diagnostic(is_mistake, line);
}

bool configuration_read(struct options *options, struct arena *texts)
{
    const char *path = options->config || options->is_child ? options->config : usual_path();
    if (!path)
        return true;
    struct configuration configuration = {.options = options, .texts = texts};
    bool good = document_file_load(path, report, read_root, &configuration);
    texts->on_exhaustion = NULL;
    if (good && configuration.seen && !options->config)
        log_info("taking options from %s", path);
    options->config = path;
    return good;
}
