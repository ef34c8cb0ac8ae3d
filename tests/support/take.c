/* Making takes, and reading their messages. */
#include "support/take.h"

#include <sndfile.h>
#include <stdlib.h>

#include "control/control.h"
#include "support/test.h"
#include "support/words.h"

enum { ANY_CLIENT = -1 };

static void *resized(void *memory, size_t size)
{
    memory = realloc(memory, size + 1);
    if (!memory)
        abort();
    return memory;
}

static void release(struct take *take)
{
    for (size_t i = 0; i < take->remark_count; i++) {
        free(take->remarks[i].address);
        free(take->remarks[i].words);
        free(take->remarks[i].types);
        free(take->remarks[i].numbers);
    }
    free(take->remarks);
    free(take->samples);
}

struct take *take_create(uint32_t rate, uint32_t channels)
{
    static struct take takes[9];
    static size_t turn;
    struct take *take = &takes[turn++ % COUNT_OF(takes)];
    release(take);
    *take = (struct take){.rate = rate, .channels = channels};
    return take;
}

void take_add_audio(struct take *take, const float *samples, size_t frames)
{
    size_t frame_size = take->channels * sizeof *samples;
    if (take->frames + frames >= take->frame_room) {
        take->frame_room = 2 * (take->frames + frames);
        take->samples = resized(take->samples, take->frame_room * frame_size);
    }
    memcpy(take->samples + take->frames * take->channels, samples, frames * frame_size);
    take->frames += frames;
}

void take_add_message(struct take *take, double time, int client, const struct osc_message *message)
{
    char packet[REPLY_MAX_BYTES];
    assert_in_range(osc_encode(message, packet, sizeof packet), 1, sizeof packet);
    if ((take->remark_count & (take->remark_count - 1)) == 0)
        take->remarks =
            resized(take->remarks, (2 * take->remark_count + 1) * sizeof *take->remarks);
    struct remark *remark = &take->remarks[take->remark_count++];
    *remark = (struct remark){.time = time, .client = client, .address = strdup(message->address)};
    remark->types = resized(NULL, message->count);
    remark->numbers = resized(NULL, message->count * sizeof(double));

    static struct draft words;
    words.text[words.length = 0] = '\0';
    for (uint32_t i = 0; i < message->count; i++) {
        const struct osc_argument *argument = &message->arguments[i];
        assert_int_not_equal(argument->type, OSC_OTHER);
        remark->types[i] = "ifs"[argument->type];
        remark->numbers[i] = argument->type == OSC_TEXT ? NAN : argument->number;
        if (argument->type == OSC_TEXT)
            draft_add(&words, "%s%s", i ? " " : "", argument->text);
        else
            draft_add(&words, argument->type == OSC_INT ? "%s%.0f" : "%s%g", i ? " " : "",
                      argument->number + 0.0);
    }
    remark->types[message->count] = '\0';
    remark->words = strdup(words.text);
}

const struct take *take_from_file(const char *path)
{
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    if (!file)
        fail_msg("%s: %s", path, sf_strerror(NULL));
    struct take *take = take_create((uint32_t)info.samplerate, (uint32_t)info.channels);
    float samples[4096];
    for (sf_count_t frames = 0;
         (frames = sf_readf_float(file, samples, COUNT_OF(samples) / take->channels)) > 0;)
        take_add_audio(take, samples, (size_t)frames);
    sf_close(file);
    return take;
}

static bool is_family(const char *address)
{
    return address[strlen(address) - 1] == '*';
}

static bool matches(const struct remark *remark, const char *address)
{
    return is_family(address) ? strncmp(remark->address, address, strlen(address) - 1) == 0
                              : strcmp(remark->address, address) == 0;
}

size_t count_of(const struct take *take, const char *address)
{
    size_t count = 0;
    for (size_t i = 0; i < take->remark_count; i++)
        count += matches(&take->remarks[i], address);
    return count;
}

const struct remark *remark_of(const struct take *take, const char *address, size_t nth)
{
    for (size_t i = 0, seen = 0; i < take->remark_count; i++) {
        if (matches(&take->remarks[i], address) && seen++ == nth)
            return &take->remarks[i];
    }
    fail_msg("%s came %zu times, not %zu", address, count_of(take, address), nth + 1);
    abort();
}

double answer(const struct take *take, const char *address, size_t nth)
{
    const struct remark *remark = remark_of(take, address, nth);
    return remark->types[0] ? remark->numbers[0] : NAN;
}

double time_of(const struct take *take, const char *address, size_t nth)
{
    return remark_of(take, address, nth)->time;
}

const char *said_to(const struct take *take, int client, const char *address)
{
    struct draft all = {0};
    for (size_t i = 0, seen = 0; i < take->remark_count; i++) {
        const struct remark *remark = &take->remarks[i];
        if (!matches(remark, address) || (client != ANY_CLIENT && client != remark->client))
            continue;
        draft_add(&all, "%s", seen++ ? " | " : "");
        if (is_family(address))
            draft_add(&all, "%s%s", remark->address, remark->types[0] ? " " : "");
        draft_add(&all, "%s", remark->words);
    }
    return textf("%s", all.text);
}

const char *said(const struct take *take, const char *address)
{
    return said_to(take, ANY_CLIENT, address);
}

const char *error_codes(const struct take *take)
{
    struct draft codes = {0};
    for (size_t i = 0; i < take->remark_count; i++) {
        const char *words = take->remarks[i].words;
        if (matches(&take->remarks[i], "/error"))
            draft_add(&codes, "%s%.*s", codes.length ? " " : "", (int)strcspn(words, " "), words);
    }
    return textf("%s", codes.text);
}
