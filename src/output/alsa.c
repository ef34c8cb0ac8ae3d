#include "output/alsa.h"

#include <alsa/asoundlib.h>
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Plug-ins */

enum { MOST_PLUGINS = 32, PATH_BYTES = 256 };

struct plugins {
    int count;
    char paths[MOST_PLUGINS][PATH_BYTES];
};

/* It only takes notes, since the loader is locked meanwhile. */
static int note_plugin(struct dl_phdr_info *library, size_t size, void *context)
{
    (void)size;
    struct plugins *plugins = context;
    if (strstr(library->dlpi_name, "/libasound_module_"))
        snprintf(plugins->paths[plugins->count++], PATH_BYTES, "%s", library->dlpi_name);
    return plugins->count == MOST_PLUGINS;
}

void alsa_keep_plugins_loaded(void)
{
    struct plugins plugins = {0};
    dl_iterate_phdr(note_plugin, &plugins);
    for (int i = 0; i < plugins.count; i++) {
        void *plugin = dlopen(plugins.paths[i], RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
        if (plugin)
            dlclose(plugin);
    }
}

/* Two of ALSA's functions are defined again here, so that PortAudio's calls to them come here
 * first. PortAudio has no other way to tell of what they return. */

static __typeof__(snd_pcm_avail_update) *real_avail_update;
static __typeof__(snd_pcm_poll_descriptors_revents) *real_revents;
static _Atomic uint32_t underruns;

__attribute__((constructor)) static void find_real_functions(void)
{
    real_avail_update = dlsym(RTLD_NEXT, "snd_pcm_avail_update");
    real_revents = dlsym(RTLD_NEXT, "snd_pcm_poll_descriptors_revents");
}

snd_pcm_sframes_t snd_pcm_avail_update(snd_pcm_t *pcm)
{
    snd_pcm_sframes_t frames = real_avail_update(pcm);
    if (frames == -EPIPE)
        underruns++;
    return frames;
}

uint32_t alsa_underruns(void)
{
    return underruns;
}

static bool is_in_portaudio(const void *code)
{
    Dl_info library;
    return dladdr(code, &library) && strstr(library.dli_fname, "libportaudio");
}

/* This fails when the output has gone, and PortAudio then means to end the stream's thread. But in
 * 19.6 its way out of PaAlsaStream_WaitForFrames() often jumps to itself for ever, where it cannot
 * be cancelled. So the thread is ended here, which runs the same clean-up. */
int snd_pcm_poll_descriptors_revents(snd_pcm_t *pcm, struct pollfd *pfds, unsigned int nfds,
                                     unsigned short *revents)
{
    int error = real_revents(pcm, pfds, nfds, revents);
    if (error < 0 && is_in_portaudio(__builtin_return_address(0)))
        pthread_exit(NULL);
    return error;
}
