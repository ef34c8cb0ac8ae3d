/* Each line is encoded as it is read, so a bundle is only copied together when its frame comes. */
#include "osc/script.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/utf8.h"
#include "os/log.h"
#include "osc/pattern.h"
#include "osc/script_line.h"
#include "osc/wire.h"

enum { CHUNK_BYTES = 1 << 16 };

struct buffer {
    void *bytes;
    size_t size, capacity;
};

/* A cue is the encoded messages of successive lines that are due on one frame. */
struct cue {
    int64_t frame;
    size_t start, size; /* The bytes lie in `elements`. */
};

struct script {
    char *text;
    struct buffer elements; /* The messages are in file order, each after its size. */
    struct buffer cues;     /* The cues are in the order of playing. */
    size_t taken;           /* How many cues have been taken. */
    struct buffer bundle;
};

struct script_loader {
    struct script *script;
    const char *path;
    uint32_t rate;
    size_t line_number, mistakes;
    struct buffer texts, arguments;
};

/* Returns room for `more` bytes at the end of the buffer, or NULL. */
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

/* Returns the cue that the next message joins, or NULL if memory runs out. */
static struct cue *cue_for(struct script *script, int64_t frame)
{
    struct cue *next = buffer_reserve(&script->cues, sizeof *next);
    if (!next)
        return NULL;
    if (cue_count(script) > 0 && next[-1].frame == frame)
        return next - 1;
    *next = (struct cue){frame, script->elements.size, 0};
    script->cues.size += sizeof *next;
    return next;
}

static bool add_message(struct script *script, int64_t frame, const struct osc_message *message,
                        size_t line_length)
{
    /* No argument needs more than its text, its tag and eight bytes. */
    size_t most = line_length + 3 * WIRE_WORD + message->count * (1 + sizeof(int64_t));
    struct cue *cue = cue_for(script, frame);
    char *element = buffer_reserve(&script->elements, WIRE_WORD + most);
    if (!cue || !element)
        return false;
    size_t size = osc_encode_request(message, element + WIRE_WORD, most);
    wire_put(element, WIRE_WORD, size);
    cue->size += WIRE_WORD + size;
    script->elements.size += WIRE_WORD + size;
    return true;
}

static void complain(void *context, size_t column, const char *cause, const char *word)
{
    struct script_loader *loader = context;
    if (++loader->mistakes > SCRIPT_MAX_MISTAKES)
        return;
    if (word)
        log_error("%s:%zu:%zu: %s: \"%.80s\"", loader->path, loader->line_number, column, cause,
                  word);
    else
        log_error("%s:%zu:%zu: %s", loader->path, loader->line_number, column, cause);
}

/* Returns false if memory runs out. */
static bool load_line(struct script_loader *loader, const char *text, size_t length)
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
           add_message(loader->script, llround(line.seconds * loader->rate), &line.message, length);
}

/* Lines end in LF, CR LF or CR. Returns false if memory runs out. */
static bool load_lines(struct script_loader *loader, char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        char *end = text + length;
        char *next = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
        char ending = *end;
        *end = '\0';
        loader->line_number++;
        if (!load_line(loader, text, length))
            return false;
        *end = ending;
        text = next;
    }
    return true;
}

/* Reads a file to its end or its first zero byte, and terminates it. Sets errno on failure. */
static bool read_file(const char *path, struct buffer *text)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    char *chunk = NULL;
    size_t count = 0;
    do {
        chunk = buffer_reserve(text, CHUNK_BYTES + 1);
        count = chunk ? fread(chunk, 1, CHUNK_BYTES, file) : 0;
        text->size += count;
    } while (count == CHUNK_BYTES && !memchr(chunk, '\0', count));
    int error = !chunk ? ENOMEM : ferror(file) ? errno : 0;
    if (chunk)
        chunk[count] = '\0';
    fclose(file);
    errno = error;
    return chunk && !error;
}

/* Returns all of a file, for the caller to free, or NULL once the reason has been logged. */
static char *read_text(const char *path)
{
    struct buffer text = {0};
    if (!read_file(path, &text)) {
        log_error("%s: %s", path, strerror(errno));
    } else if (strlen(text.bytes) < text.size) {
        struct text_location zero =
            utf8_locate((struct text_location){1, 1}, text.bytes, strlen(text.bytes));
        log_error("%s:%zu:%zu: a NUL byte, as in UTF-16 or a file that is not text: save the "
                  "script as UTF-8",
                  path, zero.line, zero.column);
    } else {
        return text.bytes;
    }
    free(text.bytes);
    return NULL;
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
    struct script_loader loader = {.script = script, .path = path, .rate = rate};
    bool had_memory = script && load_lines(&loader, text);
    free(loader.texts.bytes);
    free(loader.arguments.bytes);
    if (script)
        script->text = text;
    else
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
    free(script->text);
    free(script->elements.bytes);
    free(script->cues.bytes);
    free(script->bundle.bytes);
    free(script);
}

bool script_may_name(const struct script *script, const char *word)
{
    return strstr(script->text, word) || pattern_is(script->text);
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
