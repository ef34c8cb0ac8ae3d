#include "output/device/alsa_hooks.h"

#include <alsa/asoundlib.h>
#include <stdatomic.h>

#include "os/libraries.h"
#include "os/thread.h"

static __typeof__(snd_pcm_avail_update) *real_avail_update;
static __typeof__(snd_pcm_poll_descriptors) *real_poll_descriptors;
static __typeof__(snd_pcm_poll_descriptors_revents) *real_revents;

static _Atomic uint32_t underruns;
static atomic_bool stopping;

__attribute__((constructor)) static void find_real_functions(void)
{
    real_avail_update = libraries_find_original("snd_pcm_avail_update");
    real_poll_descriptors = libraries_find_original("snd_pcm_poll_descriptors");
    real_revents = libraries_find_original("snd_pcm_poll_descriptors_revents");
}

uint32_t alsa_underruns(void)
{
    return underruns;
}

void alsa_set_stopping(bool is_stopping)
{
    stopping = is_stopping;
}

/* PortAudio's thread holds no lock as it polls, and its clean-up marks the stream as ended. ALSA's
 * plug-ins call the same functions, but with locks held, so they are left alone. */
static void end_thread_if_portaudio(const void *caller)
{
    if (libraries_own_address("libportaudio", caller))
        thread_exit();
}

snd_pcm_sframes_t snd_pcm_avail_update(snd_pcm_t *pcm)
{
    snd_pcm_sframes_t frames = real_avail_update(pcm);
    if (frames == -EPIPE)
        underruns++;
    return frames;
}

/* PortAudio calls this before each poll, and a poll lasts for a period at most. */
int snd_pcm_poll_descriptors(snd_pcm_t *pcm, struct pollfd *pfds, unsigned int space)
{
    if (stopping)
        end_thread_if_portaudio(__builtin_return_address(0));
    return real_poll_descriptors(pcm, pfds, space);
}

/* This call fails when the output has gone, and PortAudio then means to end its thread. But in 19.6
 * the way out of PaAlsaStream_WaitForFrames() often jumps to itself for ever, and logs each time.
 */
int snd_pcm_poll_descriptors_revents(snd_pcm_t *pcm, struct pollfd *pfds, unsigned int nfds,
                                     unsigned short *revents)
{
    int error = real_revents(pcm, pfds, nfds, revents);
    if (error < 0)
        end_thread_if_portaudio(__builtin_return_address(0));
    return error;
}
