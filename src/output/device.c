#include "output/device.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>
#include <strings.h>

#include "base/log.h"
#include "base/text.h"
#include "base/units.h"
#include "output/alsa.h"
#include "output/thread.h"

/* Seconds. Devices offer less, which a desktop's scheduler does not keep up with under load. */
#define LOWEST_SAFE_LATENCY 0.02

/* How late a callback may be before the null clock takes over. */
#define GRACE (200 * MILLISECOND)

/* The callback */

/* Some devices, such as ALSA's null, call back as fast as they are answered: those are held to real
 * time. The rest never sleep here, since they are forgiven 1%, far more than a crystal drifts. */
static void keep_pace(struct device *device, int64_t duration)
{
    int64_t now = monotonic_now();
    int64_t lead = MAX(device->filled_until - now, 0);
    if (lead > device->greatest_lead)
        sleep_for(lead - device->greatest_lead);
    else
        duration -= duration / 100;
    device->filled_until = now + lead + duration;
}

static int on_buffer(const void *input, void *samples, unsigned long frames,
                     const PaStreamCallbackTimeInfo *times, PaStreamCallbackFlags flags,
                     void *context)
{
    (void)input;
    struct device *device = context;
    struct feed *feed = device->feed;
    int64_t duration = duration_of_frames(frames, feed->rate);
    keep_pace(device, duration);
    feed->claimed_until = monotonic_now() + duration + GRACE;
    device->callbacks++;

    if (!feed_take_token(feed)) {
        memset(samples, 0, sizeof(float) * frames * feed->channels);
        return paContinue;
    }
    /* Each host counts from an origin of its own, so only the difference means anything. */
    double delay = fmax(times->outputBufferDacTime - times->currentTime, 0);
    feed->latency = lerpf(feed->latency, (float)delay, 0.05f);
    if (flags & paOutputUnderflow)
        feed->underruns++;
    feed_read(feed, samples, (uint32_t)frames, wall_now() + (int64_t)(delay * SECOND));
    feed_return_token(feed);
    if (device->takes_alsa_order)
        channel_order_to_alsa(samples, (uint32_t)frames, feed->channels);
    return paContinue;
}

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
    if (saw_jack && monotonic_now() - device->hosts_seen_at > 250 * MILLISECOND)
        return;
    alsa_keep_plugins_loaded();
    Pa_Terminate();
    device->hosts_seen_at = 0;
}

/* An exact name wins; among partial ones, the default output, and then the first. */
static PaDeviceIndex find_output(const char *wanted)
{
    PaDeviceIndex usual = Pa_GetDefaultOutputDevice(), found = paNoDevice;
    if (!wanted)
        return usual;
    for (PaDeviceIndex i = 0; i < Pa_GetDeviceCount(); i++) {
        const PaDeviceInfo *info = Pa_GetDeviceInfo(i);
        if (info->maxOutputChannels == 0)
            continue;
        if (strcasecmp(info->name, wanted) == 0)
            return i;
        if (strcasestr(info->name, wanted) && (found == paNoDevice || i == usual))
            found = i;
    }
    return found;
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
    return error == paUnanticipatedHostError ? Pa_GetLastHostErrorInfo()->errorText
                                             : Pa_GetErrorText(error);
}

/* The buffer's size is left to the host, and holds two blocks so that one can be made in time. */
static PaError open_at_rate(struct device *device, PaDeviceIndex index, uint32_t rate)
{
    double latency = fmax(LOWEST_SAFE_LATENCY, 2.0 * device->feed->block / rate);
    PaStreamParameters parameters = {
        .device = index,
        .channelCount = (int)device->feed->channels,
        .sampleFormat = paFloat32,
        .suggestedLatency = fmax(latency, Pa_GetDeviceInfo(index)->defaultLowOutputLatency),
    };
    return Pa_OpenStream(&device->stream, NULL, &parameters, rate, paFramesPerBufferUnspecified,
                         paNoFlag, on_buffer, device);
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
        Pa_CloseStream(device->stream);
        error = paInvalidSampleRate;
    }
    if (error == paInvalidChannelCount)
        return fail(device, "the output \"%s\" refuses %u channels", device->name, feed->channels);
    if (error)
        return fail(device, "cannot open the output \"%s\": %s", device->name, describe(error));
    return true;
}

static bool start_stream(struct device *device, PaHostApiTypeId host)
{
    double latency = Pa_GetStreamInfo(device->stream)->outputLatency;
    device->greatest_lead = (int64_t)(2 * latency * SECOND) + GRACE;
    device->filled_until = 0;
    device->callbacks = 0;
    device->is_jack = host == paJACK;
    device->takes_alsa_order = device->wanted_order == CHANNEL_ORDER_AUTO
                                   ? host == paALSA
                                   : device->wanted_order == CHANNEL_ORDER_ALSA;

    PaError error = Pa_StartStream(device->stream);
    if (error) {
        fail(device, "cannot start the output \"%s\": %s", device->name, describe(error));
        Pa_CloseStream(device->stream);
    }
    return !error;
}

static bool find_and_start(struct device *device)
{
    PaDeviceIndex index = find_output(device->wanted);
    if (index == paNoDevice && device->wanted)
        return fail(device, "no audio output has \"%s\" in its name", device->wanted);
    if (index == paNoDevice)
        return fail(device, "there is no audio output");
    const PaDeviceInfo *info = Pa_GetDeviceInfo(index);
    text_clean(device->name, sizeof device->name, info->name, false);
    return open_stream(device, index) &&
           start_stream(device, Pa_GetHostApiInfo(info->hostApi)->type);
}

bool device_open(struct device *device)
{
    PaError error = begin_scan(device);
    if (error)
        return fail(device, "cannot start PortAudio: %s", describe(error));
    if (find_and_start(device))
        return true;
    end_scan(device);
    return false;
}

bool device_is_active(const struct device *device)
{
    return Pa_IsStreamActive(device->stream) == 1;
}

/* Stopping lets the callback's thread end. Aborting would cancel it, even inside the source. */
void device_close_stream(struct device *device)
{
    Pa_StopStream(device->stream);
    Pa_CloseStream(device->stream);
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
    for (PaDeviceIndex i = 0; i < Pa_GetDeviceCount(); i++)
        if (Pa_GetDeviceInfo(i)->maxOutputChannels > 0)
            print_output(file, Pa_GetDeviceInfo(i), i == Pa_GetDefaultOutputDevice());
    end_scan(&device);
    return true;
}
