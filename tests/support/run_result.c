/* Makes results, and reads their messages. */
#include "support/run_result.h"

#include <sndfile.h>
#include <stdlib.h>

#include "control/control.h"
#include "support/test.h"
#include "support/text_buffer.h"

enum { ANY_CLIENT = -1 };

static void *resized(void *memory, size_t size)
{
    memory = realloc(memory, size + 1);
    if (!memory)
        abort();
    return memory;
}

static void release(struct run_result *result)
{
    for (size_t i = 0; i < result->sent_count; i++) {
        free(result->sent[i].address);
        free(result->sent[i].words);
        free(result->sent[i].types);
        free(result->sent[i].numbers);
    }
    free(result->sent);
    free(result->samples);
}

struct run_result *result_create(uint32_t rate, uint32_t channels)
{
    static struct run_result results[9];
    static size_t turn;
    struct run_result *result = &results[turn++ % COUNT_OF(results)];
    release(result);
    *result = (struct run_result){.rate = rate, .channels = channels};
    return result;
}

void result_add_audio(struct run_result *result, const float *samples, size_t frames)
{
    size_t frame_size = result->channels * sizeof *samples;
    if (result->frames + frames >= result->frame_room) {
        result->frame_room = 2 * (result->frames + frames);
        result->samples = resized(result->samples, result->frame_room * frame_size);
    }
    memcpy(result->samples + result->frames * result->channels, samples, frames * frame_size);
    result->frames += frames;
}

void result_add_message(struct run_result *result, double time, int client,
                        const struct osc_message *message)
{
    char packet[REPLY_MAX_BYTES];
    assert_in_range(osc_encode(message, packet, sizeof packet), 1, sizeof packet);
    if ((result->sent_count & (result->sent_count - 1)) == 0)
        result->sent = resized(result->sent, (2 * result->sent_count + 1) * sizeof *result->sent);
    struct sent_message *sent = &result->sent[result->sent_count++];
    *sent =
        (struct sent_message){.time = time, .client = client, .address = strdup(message->address)};
    sent->types = resized(NULL, message->count);
    sent->numbers = resized(NULL, message->count * sizeof(double));

    static struct text_buffer words;
    words.text[words.length = 0] = '\0';
    for (uint32_t i = 0; i < message->count; i++) {
        const struct osc_argument *argument = &message->arguments[i];
        assert_int_not_equal(argument->type, OSC_OTHER);
        sent->types[i] = "ifs"[argument->type];
        sent->numbers[i] = argument->type == OSC_TEXT ? NAN : argument->number;
        if (argument->type == OSC_TEXT)
            buffer_printf(&words, "%s%s", i ? " " : "", argument->text);
        else
            buffer_printf(&words, argument->type == OSC_INT ? "%s%.0f" : "%s%g", i ? " " : "",
                          argument->number + 0.0);
    }
    sent->types[message->count] = '\0';
    sent->words = strdup(words.text);
}

const struct run_result *result_from_file(const char *path)
{
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    if (!file)
        fail_msg("%s: %s", path, sf_strerror(NULL));
    struct run_result *result = result_create((uint32_t)info.samplerate, (uint32_t)info.channels);
    float samples[4096];
    for (sf_count_t frames = 0;
         (frames = sf_readf_float(file, samples, COUNT_OF(samples) / result->channels)) > 0;)
        result_add_audio(result, samples, (size_t)frames);
    sf_close(file);
    return result;
}

static bool is_family(const char *address)
{
    return address[strlen(address) - 1] == '*';
}

static bool matches(const struct sent_message *sent, const char *address)
{
    return is_family(address) ? strncmp(sent->address, address, strlen(address) - 1) == 0
                              : strcmp(sent->address, address) == 0;
}

size_t count_of(const struct run_result *result, const char *address)
{
    size_t count = 0;
    for (size_t i = 0; i < result->sent_count; i++)
        count += matches(&result->sent[i], address);
    return count;
}

const struct sent_message *nth_message(const struct run_result *result, const char *address,
                                       size_t nth)
{
    for (size_t i = 0, seen = 0; i < result->sent_count; i++) {
        if (matches(&result->sent[i], address) && seen++ == nth)
            return &result->sent[i];
    }
    fail_msg("%s came %zu times, not %zu", address, count_of(result, address), nth + 1);
    abort();
}

double first_argument(const struct run_result *result, const char *address, size_t nth)
{
    const struct sent_message *sent = nth_message(result, address, nth);
    return sent->types[0] ? sent->numbers[0] : NAN;
}

double time_of(const struct run_result *result, const char *address, size_t nth)
{
    return nth_message(result, address, nth)->time;
}

const char *sent_text_to(const struct run_result *result, int client, const char *address)
{
    struct text_buffer all = {0};
    for (size_t i = 0, seen = 0; i < result->sent_count; i++) {
        const struct sent_message *sent = &result->sent[i];
        if (!matches(sent, address) || (client != ANY_CLIENT && client != sent->client))
            continue;
        buffer_printf(&all, "%s", seen++ ? " | " : "");
        if (is_family(address))
            buffer_printf(&all, "%s%s", sent->address, sent->types[0] ? " " : "");
        buffer_printf(&all, "%s", sent->words);
    }
    return textf("%s", all.text);
}

const char *sent_text(const struct run_result *result, const char *address)
{
    return sent_text_to(result, ANY_CLIENT, address);
}

const char *error_codes(const struct run_result *result)
{
    struct text_buffer codes = {0};
    for (size_t i = 0; i < result->sent_count; i++) {
        const char *words = result->sent[i].words;
        if (matches(&result->sent[i], "/error"))
            buffer_printf(&codes, "%s%.*s", codes.length ? " " : "", (int)strcspn(words, " "),
                          words);
    }
    return textf("%s", codes.text);
}
