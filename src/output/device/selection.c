#include "output/device/selection.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "output/device/alsa_pcm.h"

#define DEFAULT_PCM "default"

static bool is_alsa_output(const PaDeviceInfo *info)
{
    return info->maxOutputChannels > 0 && Pa_GetHostApiInfo(info->hostApi)->type == paALSA;
}

static PaDeviceIndex find_pcm(const char *name)
{
    for (PaDeviceIndex i = 0; i < Pa_GetDeviceCount(); i++) {
        const PaDeviceInfo *info = Pa_GetDeviceInfo(i);
        if (is_alsa_output(info) && strcmp(info->name, name) == 0)
            return i;
    }
    return paNoDevice;
}

static PaDeviceIndex find_server(const char *name)
{
    return alsa_pcm_is_server(name) ? find_pcm(name) : paNoDevice;
}

static PaDeviceIndex find_jack(void)
{
    PaHostApiIndex jack = Pa_HostApiTypeIdToHostApiIndex(paJACK);
    return jack < 0 ? paNoDevice : Pa_GetHostApiInfo(jack)->defaultOutputDevice;
}

/* PortAudio lists only what it could open, and its own default is then the first card. A JACK
 * server comes before that, since it is often the reason why ALSA's default is busy. */
static PaDeviceIndex find_default(void)
{
    PaDeviceIndex index = find_pcm(DEFAULT_PCM);
    if (index == paNoDevice)
        index = find_jack();
    if (index == paNoDevice && alsa_pcm_is_missing(DEFAULT_PCM))
        index = Pa_GetDefaultOutputDevice();
    return index;
}

/* An exact name wins. Among partial matches the default output wins, and then the first. */
static PaDeviceIndex find_by_name(const char *wanted)
{
    PaDeviceIndex usual = Pa_GetDefaultOutputDevice(), found = paNoDevice;
    for (PaDeviceIndex i = 0; i < Pa_GetDeviceCount(); i++) {
        const PaDeviceInfo *info = Pa_GetDeviceInfo(i);
        if (info->maxOutputChannels == 0)
            continue;
        if (ascii_casecmp(info->name, wanted) == 0)
            return i;
        if (ascii_casestr(info->name, wanted) && (found == paNoDevice || i == usual))
            found = i;
    }
    return found;
}

PaDeviceIndex selection_find(const struct selection *selection)
{
    if (!selection->server[0])
        return selection->wanted ? find_by_name(selection->wanted) : find_default();
    PaDeviceIndex index = selection->wanted ? paNoDevice : find_server(DEFAULT_PCM);
    return index != paNoDevice ? index : find_server(selection->server);
}

void selection_remember(struct selection *selection, PaDeviceIndex index)
{
    const PaDeviceInfo *info = Pa_GetDeviceInfo(index);
    if (is_alsa_output(info) && alsa_pcm_is_server(info->name))
        snprintf(selection->server, sizeof selection->server, "%s", info->name);
}

static bool server_runs(const char *name)
{
    alsa_pcm_refresh();
    return alsa_pcm_is_server(name) && alsa_pcm_opens(name);
}

bool selection_server_is_away(const struct selection *selection)
{
    return selection->server[0] && !server_runs(selection->server) &&
           !selection_has_new_server(selection);
}

bool selection_has_new_server(const struct selection *selection)
{
    return !selection->wanted && strcmp(selection->server, DEFAULT_PCM) != 0 &&
           server_runs(DEFAULT_PCM);
}
