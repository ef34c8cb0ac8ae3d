#include "load/fixture.h"

#include <limits.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAID_BYTES = 16384, BUILT_BYTES = 20 << 20 };

const struct model *model;
char said[SAID_BYTES];
size_t said_count, opened_count;
enum load_fault fault;
struct dependencies dependencies;

static size_t mistake_count;
static char project[PATH_MAX];
static char building[BUILT_BYTES];
static size_t built_length;

int fixture_reset(void **state)
{
    (void)state;
    model_release(model);
    model = NULL;
    scratch_clear();
    return 0;
}

void write_sound(const char *name)
{
    static float samples[FIXTURE_FRAMES];
    for (size_t i = 0; i < FIXTURE_FRAMES; i++)
        samples[i] = 0.25f * sinf(0.1f * (float)i);
    int format = strstr(name, ".flac")  ? SF_FORMAT_FLAC | SF_FORMAT_PCM_16
                 : strstr(name, ".ogg") ? SF_FORMAT_OGG | SF_FORMAT_VORBIS
                                        : 0;
    scratch_audio(name, samples, FIXTURE_FRAMES, 1, FIXTURE_RATE, format);
}

static void keep_line(void *folder, bool is_mistake, const char *line)
{
    said_count++;
    mistake_count += is_mistake;
    assert_int_equal(is_mistake, strstr(line, ": warning: ") == NULL);
    size_t length = strlen(said);
    for (; *line && length < SAID_BYTES - 2; line++) {
        if (strncmp(line, folder, strlen(folder)) == 0)
            line += strlen(folder);
        said[length++] = *line;
    }
    if (length < SAID_BYTES - 1)
        said[length++] = '\n';
    said[length] = '\0';
}

static void count_decoded(void *folder, size_t done, size_t total)
{
    (void)folder;
    opened_count += done == total ? total : 0;
}

bool load_again(enum load_mode mode, const char *definition)
{
    char folder[128];
    snprintf(folder, sizeof folder, "%s", scratch_path(""));
    said[0] = '\0';
    said_count = mistake_count = opened_count = 0;
    arena_free(&dependencies.arena);
    dependencies = (struct dependencies){0};
    const struct load_options options = {
        model,
        mode,
        definition,
        &fault,
        &dependencies,
        .context = folder,
        .report = keep_line,
        .progress = count_decoded,
    };
    const struct model *loaded = load_project(project, &options);
    assert_int_equal(loaded == NULL, mistake_count > 0);
    if (loaded) {
        model_release(model);
        model = loaded;
    }
    return loaded != NULL;
}

bool load_path(const char *name)
{
    snprintf(project, sizeof project, "%s", scratch_path(name));
    model_release(model);
    model = NULL;
    return load_again(LOAD_FROM_DISK, NULL);
}

bool load_text(const char *yaml)
{
    write_sound("a.wav");
    scratch_text("foley.yaml", yaml);
    return load_path("foley.yaml");
}

void load_cleanly(const char *yaml)
{
    load_text(yaml);
    assert_string_equal(said, "");
}

void assert_refused(const struct refusal *refusals, size_t count)
{
    size_t wrong = 0;
    for (const struct refusal *refusal = refusals; refusal < refusals + count; refusal++) {
        char start[64];
        snprintf(start, sizeof start, "foley.yaml:%s: ", refusal->location);
        if (load_text(refusal->yaml) || said_count != 1 ||
            strncmp(said, start, strlen(start)) != 0 || !strstr(said, refusal->cause)) {
            print_error("%.200s\nshould give %s%s\nbut gave %.400s\n", refusal->yaml, start,
                        refusal->cause, said);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

void assert_refused_at_marks(const struct marked_refusal *refusals, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *yaml = refusals[i].yaml;
        int length = (int)strcspn(yaml, "^"), line = 1, column = 1;
        assert_int_equal(yaml[length], '^');
        for (int at = 0; at < length; at++) {
            line += yaml[at] == '\n';
            column = yaml[at] == '\n' ? 1 : column + 1;
        }
        char place[32];
        snprintf(place, sizeof place, "%d:%d", line, column);
        add("%.*s%s", length, yaml, yaml + length + 1);
        assert_refused(&(struct refusal){built(), place, refusals[i].cause}, 1);
    }
}

uint32_t id_of(enum name_space space, const char *name)
{
    uint32_t id = model ? names_find(&model->names[space], name, strlen(name)) : NO_ID;
    if (id == NO_ID)
        fail_msg("there is no \"%s\"; the loader said: %s", name, said);
    return id;
}

const void *definition_of(enum name_space space, const char *name)
{
    uint32_t id = id_of(space, name);
    const void *definition = model ? model_definition(model, space, id) : NULL;
    assert_non_null(definition);
    return definition;
}

const struct event_def *event_of(const char *name)
{
    return definition_of(NAMES_EVENT, name);
}

const struct node_def *root_of(const char *name)
{
    return event_of(name)->root;
}

const struct variable_def *variable_of(const char *name)
{
    return definition_of(NAMES_VARIABLE, name);
}

const char *parameters_of(const char *name)
{
    const struct event_def *event = event_of(name);
    for (uint32_t i = 0; i < event->parameter_count; i++) {
        struct parameter_use use = event->parameters[i];
        add("%s%s%s", i ? " " : "", model_name(model, NAMES_VARIABLE, use.def->id),
            use.carried ? "+" : "");
    }
    return built();
}

const char *file_of(const struct node_def *node)
{
    assert_int_equal(node->kind, NODE_CLIP);
    return model_name(model, NAMES_CLIP, node->clip.clip->id);
}

const char *files_below(const struct node_def *node)
{
    for (uint32_t i = 0; i < node->child_count; i++)
        add("%s%s", i ? " " : "", file_of(node->children[i]));
    return built();
}

void add(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    built_length +=
        (size_t)vsnprintf(building + built_length, BUILT_BYTES - built_length, format, arguments);
    va_end(arguments);
    assert_true(built_length < BUILT_BYTES);
}

const char *built(void)
{
    building[built_length] = '\0';
    built_length = 0;
    return building;
}
