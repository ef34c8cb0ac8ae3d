#include "output/device/alsa_pcm.h"

#include <alsa/asoundlib.h>

#include "base/macros.h"

enum destination { CARD, SERVER, ELSEWHERE };
enum { DEEPEST_CHAIN = 32 }; /* A configuration may refer to itself. */

static enum destination follow(snd_config_t *node, const char *section, int depth);

/* ALSA cannot expand a definition that names a missing card, so that counts as a card too. */
static enum destination follow_name(const char *name, const char *section, int depth)
{
    snd_config_t *definition = NULL;
    if (snd_config_search_definition(snd_config, section, name, &definition) < 0)
        return CARD;
    enum destination destination = follow(definition, section, depth + 1);
    snd_config_delete(definition);
    return destination;
}

static enum destination destination_of_type(const char *type)
{
    static const char *const servers[] = {"pulse", "pipewire", "jack"};
    for (size_t i = 0; i < COUNT_OF(servers); i++) {
        if (strcmp(type, servers[i]) == 0)
            return SERVER;
    }
    return strcmp(type, "hw") == 0 ? CARD : ELSEWHERE;
}

/* Passes through converters, such as `plug` and `dmix`. A node that is text names a definition in
 * that section of the configuration. */
static enum destination follow(snd_config_t *node, const char *section, int depth)
{
    static const struct {
        const char *key, *section;
    } links[] = {{"slave", "pcm_slave"}, {"playback", "pcm_slave"}, {"pcm", "pcm"}};
    const char *text = NULL;
    snd_config_t *child = NULL;
    if (depth > DEEPEST_CHAIN)
        return ELSEWHERE;
    if (snd_config_get_string(node, &text) == 0)
        return follow_name(text, section, depth);
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        if (snd_config_search(node, links[i].key, &child) == 0)
            return follow(child, links[i].section, depth + 1);
    }
    if (snd_config_search(node, "type", &child) == 0 && snd_config_get_string(child, &text) == 0)
        return destination_of_type(text);
    return ELSEWHERE;
}

static enum destination destination_of(const char *name)
{
    return snd_config_update() < 0 ? CARD : follow_name(name, "pcm", 0);
}

/* Returns 0, or a negative error number. */
static int try_to_open(const char *name)
{
    snd_pcm_t *pcm = NULL;
    int error = snd_pcm_open(&pcm, name, SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);
    if (!error)
        snd_pcm_close(pcm);
    return error;
}

void alsa_pcm_refresh(void)
{
    snd_config_update_free_global();
}

bool alsa_pcm_is_server(const char *name)
{
    return destination_of(name) == SERVER;
}

bool alsa_pcm_is_missing(const char *name)
{
    if (destination_of(name) != CARD)
        return false;
    int error = try_to_open(name);
    return error < 0 && error != -EBUSY && error != -EAGAIN && error != -EACCES;
}

bool alsa_pcm_opens(const char *name)
{
    return try_to_open(name) == 0;
}
