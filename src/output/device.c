#include "output/device.h"

#include <math.h>
#include <stdarg.h>

#include "base/text.h"
#include "os/log.h"
#include "output/alsa.h"
#include "output/alsa_hooks.h"
#include "output/alsa_pcm.h"
#include "output/rttime.h"
#include "output/thread.h"

/* Seconds. Devices offer less, which a desktop's scheduler does not keep up with under load. */
#define SHALLOWEST_BUFFER 0.02
#define DEEPEST_BUFFER 0.16

/* Past this load the source itself is too slow, and no buffer would be deep enough. */
#define OVERLOAD 0.9f

/* Finding */

/* PortAudio looks for devices only as it is initialised. */
static PaError begin_scan(struct device *device)
{
    if (device->hosts_seen_at)
        return paNoError;
    PaError error = Pa_Initialize();
    if (!error)
        device->hosts_seen_at = monotonic_now();
    return error;
}

/* Pa_Terminate() aborts the process if a JACK server that it saw has gone since, and there is no
 * way to ask. So once that sighting is old, the list of devices is kept for good. */
static void end_scan(struct device *device)
{
    bool saw_jack = Pa_HostApiTypeIdToHostApiIndex(paJACK) >= 0;
    alsa_keep_plugins_loaded();
    if (!saw_jack || monotonic_now() - device->hosts_seen_at <= 250 * MILLISECOND) {
        Pa_Terminate();
        device->hosts_seen_at = 0;
    }
    alsa_pcm_refresh();
}

/* Opening */

static PRINTF_LIKE(2, 3) bool fail(struct device *device, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(device->fault, sizeof device->fault, format, arguments);
    va_end(arguments);
    return false;
}

static const char *describe(PaError error)
{
    /* PortAudio gives this error for any PCM that ALSA fails to open. */
    if (error == paBadIODeviceCombination)
        return "it is not available";
    return error == paUnanticipatedHostError ? Pa_GetLastHostErrorInfo()->errorText
                                             : Pa_GetErrorText(error);
}

/* A device that is too narrow for ALSA's layout gets the channels as they are. */
static void lay_out_channels(struct device *device, const PaDeviceInfo *info)
{
    bool wants_alsa_order = device->wanted_order == CHANNEL_ORDER_AUTO
                                ? Pa_GetHostApiInfo(info->hostApi)->type == paALSA
                                : device->wanted_order == CHANNEL_ORDER_ALSA;
    uint32_t channels = device->feed->channels, width = channel_order_alsa_width(channels);
    device->stream.takes_alsa_order = wants_alsa_order && (int)width <= info->maxOutputChannels;
    device->stream.channels = device->stream.takes_alsa_order ? width : channels;
}

/* The buffer holds at least two blocks, so that one can be made in time. */
static PaError open_at_rate(struct device *device, PaDeviceIndex index, uint32_t rate)
{
    double least = fmax(SHALLOWEST_BUFFER, 2.0 * device->feed->block / rate);
    device->buffer =
        fmax(device->buffer, fmax(least, Pa_GetDeviceInfo(index)->defaultLowOutputLatency));
    PaStreamParameters parameters = {
        .device = index,
        .channelCount = (int)device->stream.channels,
        .sampleFormat = paFloat32,
        .suggestedLatency = device->buffer,
    };
    return Pa_OpenStream(&device->handle, NULL, &parameters, rate, paFramesPerBufferUnspecified,
                         paNoFlag, stream_callback, &device->stream);
}

static bool open_stream(struct device *device, PaDeviceIndex index)
{
    struct feed *feed = device->feed;
    uint32_t settled = feed->rate, rate = settled ? settled : device->wanted_rate;
    PaError error = open_at_rate(device, index, rate);
    if (error == paInvalidSampleRate && !settled) {
        rate = (uint32_t)lround(Pa_GetDeviceInfo(index)->defaultSampleRate);
        error = open_at_rate(device, index, rate);
    }
    if (!error && feed_settle_rate(feed, rate) != rate) { /* it was settled in the meantime */
        Pa_CloseStream(device->handle);
        error = paInvalidSampleRate;
    }
    if (error == paInvalidChannelCount)
        return fail(device, "the output \"%s\" refuses %u channels", device->name, feed->channels);
    if (error)
        return fail(device, "cannot open the output \"%s\": %s", device->name, describe(error));
    return true;
}

static bool start_stream(struct device *device)
{
    device->stream.buffered = (int64_t)(Pa_GetStreamInfo(device->handle)->outputLatency * SECOND);
    device->underruns = (struct underruns){0};
    device->earlier_alsa_underruns = alsa_underruns();
    PaError error = Pa_StartStream(device->handle);
    if (error) {
        fail(device, "cannot start the output \"%s\": %s", device->name, describe(error));
        Pa_CloseStream(device->handle);
    }
    return !error;
}

static bool fail_to_find(struct device *device)
{
    if (device->choice.server[0])
        return fail(device, "the sound server behind the output \"%s\" is away", device->name);
    if (device->choice.wanted)
        return fail(device, "no audio output has \"%s\" in its name", device->choice.wanted);
    if (Pa_GetDefaultOutputDevice() != paNoDevice)
        return fail(device, "the default output cannot be opened");
    return fail(device, "there is no audio output");
}

static bool find_and_start(struct device *device)
{
    PaDeviceIndex index = choice_find(&device->choice);
    if (index == paNoDevice)
        return fail_to_find(device);
    const PaDeviceInfo *info = Pa_GetDeviceInfo(index);
    text_clean(device->name, sizeof device->name, info->name, false);
    device->is_jack = Pa_GetHostApiInfo(info->hostApi)->type == paJACK;
    device->stream = (struct stream){.feed = device->feed};
    lay_out_channels(device, info);
    if (!open_stream(device, index) || !start_stream(device))
        return false;
    choice_remember(&device->choice, index);
    return true;
}

static bool scan_and_start(struct device *device)
{
    if (!device->hosts_seen_at && choice_server_is_away(&device->choice))
        return fail_to_find(device);
    PaError error = begin_scan(device);
    if (error)
        return fail(device, "cannot start PortAudio: %s", describe(error));
    if (find_and_start(device))
        return true;
    end_scan(device);
    return false;
}

bool device_open(struct device *device)
{
    bool is_open = scan_and_start(device);
    rttime_keep_margin(); /* PipeWire's plug-in may set the limit each time that it is opened. */
    return is_open;
}

bool device_is_active(const struct device *device)
{
    return Pa_IsStreamActive(device->handle) == 1;
}

/* JACK's buffer is the server's to choose. */
bool device_deepen_if_dry(struct device *device)
{
    uint32_t count = device->stream.underruns + alsa_underruns() - device->earlier_alsa_underruns;
    if (!underruns_persist(&device->underruns, count, monotonic_now()) || device->is_jack ||
        device->buffer >= DEEPEST_BUFFER || device->feed->load > OVERLOAD)
        return false;
    device->buffer = fmin(2 * device->buffer, DEEPEST_BUFFER);
    return true;
}

/* Closing */

/* Stopping lets the callback's thread end. Aborting would cancel it, even inside the source. */
void device_close_stream(struct device *device)
{
    alsa_set_stopping(true);
    Pa_StopStream(device->handle);
    alsa_set_stopping(false);
    Pa_CloseStream(device->handle);
}

void device_close(struct device *device)
{
    if (device->is_jack && device_is_active(device))
        device->hosts_seen_at = monotonic_now();
    device_close_stream(device);
    end_scan(device);
}

/* Listing */

static void print_output(FILE *file, const PaDeviceInfo *info, bool is_default)
{
    char name[DEVICE_NAME_BYTES];
    text_clean(name, sizeof name, info->name, false);
    fprintf(file, "%s\t%s, up to %d channels, %.0f Hz%s\n", name,
            Pa_GetHostApiInfo(info->hostApi)->name, info->maxOutputChannels,
            info->defaultSampleRate, is_default ? " (the default output)" : "");
}

bool device_list(FILE *file)
{
    struct device device = {0};
    PaError error = begin_scan(&device);
    if (error) {
        log_error("cannot start PortAudio: %s", describe(error));
        return false;
    }
    PaDeviceIndex usual = choice_find(&device.choice);
    for (PaDeviceIndex i = 0; i < Pa_GetDeviceCount(); i++)
        if (Pa_GetDeviceInfo(i)->maxOutputChannels > 0)
            print_output(file, Pa_GetDeviceInfo(i), i == usual);
    end_scan(&device);
    return true;
}
