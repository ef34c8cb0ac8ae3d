#include "load/project/project_folder.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "load/files/audio_names.h"
#include "load/files/listing.h"
#include "load/files/paths.h"
#include "load/nodes/clips.h"
#include "load/nodes/kinds.h"
#include "load/nodes/nodes.h"
#include "load/project/project_file.h"
#include "os/files.h"

struct sound {
    const char *path;
    const char *name;
    size_t rank; /* The audio_extension_rank() of the path. */
    struct location location;
    struct named_file *file;
};

struct walk {
    struct loader *loader;
    struct location location; /* The location of the project as a whole. */
    struct array sounds;
    /* Links wait until the real folders are done, so that a folder goes by its own name. */
    struct array folders, links; /* Both hold const char *. */
    struct names walked;
};

static struct location location_of(struct loader *loader, const char *path)
{
    return (struct location){.file = input_file_create(loader->yaml, path)};
}

static void take_file(struct walk *walk, const char *path)
{
    struct loader *loader = walk->loader;
    if (!is_audio_file_name(path))
        return;

    const char *dot = strrchr(path, '.');
    struct location location = location_of(loader, path);
    const char *name = arena_text(&loader->yaml->scratch, path, (size_t)(dot - path));
    name = scratch_compose(loader->yaml, name);
    const char *fault = name_fault(name, strlen(name), true);
    if (fault)
        warning(loader->yaml, location, "left out, as its name %s", fault);
    else
        *SCRATCH_PUSH(loader->yaml, &walk->sounds, struct sound) = (struct sound){
            path, name, audio_extension_rank(path), location, audio_files_name(loader, path)};
}

static void take_entry(struct walk *walk, const char *path)
{
    struct loader *loader = walk->loader;
    const char *on_disk = path_on_disk(loader->files, path);
    record_entry(loader->files, ANY_SOUND, path);
    if (file_status(on_disk).type == FILE_FOLDER) {
        bool is_link = file_link_status(on_disk).type == FILE_LINK;
        *SCRATCH_PUSH(loader->yaml, is_link ? &walk->links : &walk->folders, const char *) = path;
    } else if (ascii_ncasecmp(path, "foley.y", strlen("foley.y")) == 0) {
        warning(loader->yaml, location_of(loader, path),
                "left out, as only " PROJECT_FILE " is a folder's project file");
    } else {
        take_file(walk, path);
    }
}

static void take_folder(struct walk *walk, const char *path)
{
    struct loader *loader = walk->loader;
    if (!path_is_first_visit(loader->files, &walk->walked, path)) {
        warning(loader->yaml, location_of(loader, path),
                "left out, as it links to a folder that is in the project already");
        return;
    }
    struct listing listing = folder_listing(loader->files, path);
    if (listing.error && !path[0])
        mistake(loader->yaml, walk->location, "cannot read the folder: %s",
                strerror(listing.error));
    else if (listing.error)
        warning(loader->yaml, location_of(loader, path), "left out: %s", strerror(listing.error));
    if (!count_values(loader->yaml, walk->location, listing.count))
        return;
    record_listing(loader->files, path, ANY_SOUND);
    for (uint32_t i = 0; i < listing.count; i++) {
        if (listing.names[i][0] != '.')
            take_entry(walk, path_join(loader->yaml, path, listing.names[i]));
    }
}

static void take_all(struct walk *walk)
{
    take_folder(walk, "");
    for (uint32_t folder = 0, link = 0; folder < walk->folders.count || link < walk->links.count;) {
        if (folder < walk->folders.count)
            take_folder(walk, ((const char **)walk->folders.items)[folder++]);
        else
            take_folder(walk, ((const char **)walk->links.items)[link++]);
    }
}

/* Natural order of names; within one name, the best file first. */
static int compare_sounds(const void *first, const void *second)
{
    const struct sound *a = first, *b = second;
    int order = path_compare_naturally(&a->name, &b->name);
    if (order == 0 && a->rank != b->rank)
        order = a->rank < b->rank ? -1 : 1;
    return order ? order : strcmp(a->path, b->path);
}

/* Keeps the sounds that could be read, one for each name, and returns their number. */
static uint32_t keep_playable(struct loader *loader, struct sound *sounds, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct sound sound = sounds[i];
        if (audio_file_fault(sound.file)) {
            warning(loader->yaml, sound.location, "left out: %s", audio_file_fault(sound.file));
        } else if (kept > 0 && strcmp(sounds[kept - 1].name, sound.name) == 0) {
            warning(loader->yaml, sound.location,
                    "left out, as \"%s\" is the event \"%s\" already%s", sounds[kept - 1].path,
                    sound.name,
                    strncmp(sounds[kept - 1].path, sound.path, strlen(sound.name))
                        ? "; the names differ only in their Unicode form"
                        : "");
            sound.file->is_left_out = true;
        } else {
            audio_file_warn(loader, sound.file, sound.location, "the file");
            sounds[kept++] = sound;
        }
    }
    return kept;
}

/* Makes the event the current symbol. Returns NULL if a definition replaces it. */
static struct event_def *add_event(struct definitions *definitions, const char *name,
                                   struct location location)
{
    struct loader *loader = definitions->loader;
    if (definitions_override(definitions, SYMBOL_EVENT, name))
        return NULL;
    loader->current = symbol_add(loader, SYMBOL_EVENT, name, location);
    return loader->current->definition;
}

static struct node_def *clip_node(struct loader *loader, const struct sound *sound)
{
    struct node_def *node = node_def_create(loader, NODE_CLIP);
    clips_use_whole(loader, node, sound->file);
    return node;
}

/* Returns the length of "step" in step_1, step-2, step.3, "step 4" and step05, or 0 for no
 * number. */
static size_t stem_length(const char *name)
{
    size_t whole = strlen(name), length = whole;
    while (length > 0 && isdigit((unsigned char)name[length - 1]))
        length--;
    if (length > 0 && strchr("_-. ", name[length - 1]) && length < whole)
        length--;
    return length == whole || length == 0 || name[length - 1] == '/' ? 0 : length;
}

/* `members` holds a const struct sound * for each child. */
static const struct node_def *random_node(struct loader *loader, const struct array *members)
{
    struct array children = {0};
    for (uint32_t i = 0; i < members->count; i++)
        *SCRATCH_PUSH(loader->yaml, &children, struct node_def *) =
            clip_node(loader, ((const struct sound **)members->items)[i]);
    struct node_def *root = node_def_create(loader, NODE_RANDOM);
    schema_read(loader->yaml, NULL, random_reader.fields, root);
    node_set_children(loader, root, &children);
    node_identify(loader, loader->current, root);
    return root;
}

static void add_random_events(struct definitions *definitions, const struct sound *sounds,
                              uint32_t count, struct location location)
{
    struct loader *loader = definitions->loader;
    struct names names = {0};
    /* The lists are by id in `names`. */
    struct array *members = SCRATCH_NEW(loader->yaml, struct array, count);
    for (uint32_t i = 0; i < count; i++) {
        const char *name =
            arena_text(&loader->yaml->scratch, sounds[i].name, stem_length(sounds[i].name));
        if (!name[0] || symbol_find(loader, TABLE_EVENTS, name))
            continue;
        uint32_t id = names_intern(&names, &loader->yaml->scratch, name);
        *SCRATCH_PUSH(loader->yaml, &members[id], const struct sound *) = &sounds[i];
    }
    for (uint32_t id = 0; id < names.count; id++) {
        struct event_def *event =
            members[id].count > 1 ? add_event(definitions, names.texts[id], location) : NULL;
        if (event)
            event->root = random_node(loader, &members[id]);
    }
}

/* Finds the sounds on the disk, or in the record that is being replayed. */
static void take_sounds(struct walk *walk, const char *key)
{
    struct array paths = {0};
    if (!record_replay_paths(walk->loader->files, key, &paths))
        take_all(walk);
    for (uint32_t i = 0; i < paths.count; i++)
        take_file(walk, ((const char **)paths.items)[i]);
}

void project_folder_load(struct definitions *definitions, const struct input_file *file)
{
    struct loader *loader = definitions->loader;
    struct walk walk = {loader, .location = {.file = file}};
    const char *key = record_key(loader->yaml, file, "");
    take_sounds(&walk, key);
    audio_files_probe(loader);

    struct sound *sounds = walk.sounds.items;
    if (walk.sounds.count > 1)
        qsort(sounds, walk.sounds.count, sizeof *sounds, compare_sounds);
    uint32_t count = keep_playable(loader, sounds, walk.sounds.count);
    struct array paths = {0};
    for (uint32_t i = 0; i < count; i++) {
        struct event_def *event = add_event(definitions, sounds[i].name, sounds[i].location);
        if (event)
            event->root = clip_node(loader, &sounds[i]);
        *SCRATCH_PUSH(loader->yaml, &paths, const char *) = sounds[i].path;
    }
    record_keep_paths(loader->files, key, &paths);
    add_random_events(definitions, sounds, count, walk.location);
    if (count == 0 && mistake_count(loader->yaml) == 0)
        warning(loader->yaml, walk.location, "the folder holds no sounds, and no " PROJECT_FILE);
}
