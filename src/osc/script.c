/* Each line is encoded as it is read, so a bundle is only copied together when its frame comes. */
#include "osc/script.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "os/log.h"
#include "osc/character.h"
#include "osc/script_line.h"
#include "osc/wire.h"

struct buffer {
    void *bytes;
    size_t size, capacity;
};

struct cue {
    int64_t frame;
    size_t start, size; /* in `elements` */
};

struct script {
    struct buffer elements; /* in file order, each message after its size */
    struct buffer cues;     /* in the order of playing */
    size_t taken;           /* cues */
    struct buffer bundle;
};

struct loader {
    struct script *script;
    const char *path;
    uint32_t rate;
    size_t line_number, mistakes;
    struct buffer texts, arguments;
};

/* Room for `more` bytes after those that it holds, or NULL. */
static void *buffer_reserve(struct buffer *buffer, size_t more)
{
    if (more > buffer->capacity - buffer->size) {
        size_t capacity = 2 * buffer->size + more;
        void *grown = realloc(buffer->bytes, capacity);
        if (!grown)
            return NULL;
        buffer->bytes = grown;
        buffer->capacity = capacity;
    }
    return (char *)buffer->bytes + buffer->size;
}

static size_t cue_count(const struct script *script)
{
    return script->cues.size / sizeof(struct cue);
}

static bool add_cue(struct script *script, int64_t frame, const struct osc_message *message)
{
    /* No argument needs more than its text, its tag and eight bytes. */
    size_t most = strlen(message->address) + 3 * WIRE_WORD;
    for (uint32_t i = 0; i < message->count; i++) {
        const struct osc_argument *argument = &message->arguments[i];
        most += 1 + sizeof(int64_t) + (argument->type == OSC_TEXT ? strlen(argument->text) : 0);
    }
    struct cue *cue = buffer_reserve(&script->cues, sizeof *cue);
    char *element = buffer_reserve(&script->elements, WIRE_WORD + most);
    size_t size = cue && element ? osc_encode_request(message, element + WIRE_WORD, most) : 0;
    if (size == 0)
        return false;
    wire_put(element, WIRE_WORD, size);
    *cue = (struct cue){frame, script->elements.size, WIRE_WORD + size};
    script->elements.size += cue->size;
    script->cues.size += sizeof *cue;
    return true;
}

static void complain(void *context, size_t column, const char *cause, const char *word)
{
    struct loader *loader = context;
    if (++loader->mistakes > SCRIPT_MAX_MISTAKES)
        return;
    if (word)
        log_error("%s:%zu:%zu: %s: \"%.80s\"", loader->path, loader->line_number, column, cause,
                  word);
    else
        log_error("%s:%zu:%zu: %s", loader->path, loader->line_number, column, cause);
}

/* False if memory runs out. */
static bool load_line(struct loader *loader, const char *text, size_t length)
{
    struct script_line line = {
        .texts = buffer_reserve(&loader->texts, length + 1),
        .arguments = buffer_reserve(&loader->arguments, (length / 2 + 1) * sizeof *line.arguments),
        .complain = complain,
        .context = loader,
    };
    if (!line.texts || !line.arguments)
        return false;
    return !script_line_read(&line, text) ||
           add_cue(loader->script, llround(line.seconds * loader->rate), &line.message);
}

/* Lines end in LF, CR LF or CR, which are overwritten. False if memory runs out. */
static bool load_lines(struct loader *loader, char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        char *end = text + length;
        char *next = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        loader->line_number++;
        if (!load_line(loader, text, length))
            return false;
        text = next;
    }
    return true;
}

/* `text` is all that comes before the zero byte. */
static void report_zero(const char *path, const char *text)
{
    size_t line = 1, column = 1;
    for (; *text; text += character_size(text)) {
        bool ends_line = text[0] == '\n' || (text[0] == '\r' && text[1] != '\n');
        line += ends_line;
        column = ends_line ? 1 : column + 1;
    }
    log_error("%s:%zu:%zu: a NUL byte, as in UTF-16 or a file that is not text: save the script as "
              "UTF-8",
              path, line, column);
}

/* All of a file, for the caller to free; or NULL, once the reason has been logged. */
static char *read_text(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        log_error("%s: %s", path, strerror(errno));
        return NULL;
    }
    char *text = NULL;
    size_t capacity = 0;
    ssize_t size = getdelim(&text, &capacity, '\0', file);
    const char *wrong = NULL;
    bool has_zero = size > 0 && text[size - 1] == '\0';
    if (!has_zero && !feof(file))
        wrong = strerror(errno);
    fclose(file);
    if (has_zero) {
        report_zero(path, text);
        free(text);
        return NULL;
    }
    if (!wrong && size > 0)
        return text;

    free(text);
    text = wrong ? NULL : strdup("");
    if (!text)
        log_error("%s: %s", path, wrong ? wrong : strerror(ENOMEM));
    return text;
}

static int compare_cues(const void *first, const void *second)
{
    const struct cue *a = first, *b = second;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return COMPARE(a->start, b->start);
}

struct script *script_load(const char *path, uint32_t rate)
{
    char *text = read_text(path);
    if (!text)
        return NULL;
    struct script *script = calloc(1, sizeof *script);
    struct loader loader = {.script = script, .path = path, .rate = rate};
    bool had_memory = script && load_lines(&loader, text);
    free(loader.texts.bytes);
    free(loader.arguments.bytes);
    free(text);

    if (!had_memory)
        log_error("%s: %s", path, strerror(ENOMEM));
    if (loader.mistakes > SCRIPT_MAX_MISTAKES)
        log_error("%s: %zu mistakes in all", path, loader.mistakes);
    if (!had_memory || loader.mistakes > 0) {
        script_free(script);
        return NULL;
    }
    if (cue_count(script) > 1)
        qsort(script->cues.bytes, cue_count(script), sizeof(struct cue), compare_cues);
    return script;
}

void script_free(struct script *script)
{
    if (!script)
        return;
    free(script->elements.bytes);
    free(script->cues.bytes);
    free(script->bundle.bytes);
    free(script);
}

int64_t script_next_frame(const struct script *script)
{
    const struct cue *cues = script->cues.bytes;
    return script->taken < cue_count(script) ? cues[script->taken].frame : -1;
}

const void *script_take_bundle(struct script *script, uint64_t time, size_t *size)
{
    const struct cue *cues = script->cues.bytes;
    size_t end = script->taken;
    *size = WIRE_BUNDLE_HEAD;
    while (end < cue_count(script) && cues[end].frame == cues[script->taken].frame)
        *size += cues[end++].size;
    char *bundle = buffer_reserve(&script->bundle, *size);
    if (!bundle)
        return NULL;

    memcpy(bundle, WIRE_BUNDLE_MARK, sizeof WIRE_BUNDLE_MARK);
    wire_put(bundle + sizeof WIRE_BUNDLE_MARK, sizeof time, time);
    for (size_t at = WIRE_BUNDLE_HEAD; script->taken < end; script->taken++) {
        const struct cue *cue = &cues[script->taken];
        memcpy(bundle + at, (const char *)script->elements.bytes + cue->start, cue->size);
        at += cue->size;
    }
    return bundle;
}
