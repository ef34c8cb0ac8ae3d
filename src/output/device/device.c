#include "output/device/device.h"

#include <math.h>
#include <stdarg.h>

#include "base/text.h"
#include "os/clock.h"
#include "os/libraries.h"
#include "os/log.h"
#include "os/scheduling.h"
#include "output/device/alsa_hooks.h"
#include "output/device/alsa_pcm.h"

/* Buffers are in seconds. Devices offer shorter ones, which a desktop's scheduler does not keep up
 * with under load. */
#define SHORTEST_BUFFER 0.02
#define LONGEST_BUFFER 0.16

/* Past this load the rendering itself is too slow, and no buffer would be long enough. */
#define OVERLOAD 0.9f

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
    /* Each scan would otherwise load and unload all of ALSA's plug-ins, which is slow and leaks. */
    libraries_keep_loaded("/libasound_module_");
    if (!saw_jack || monotonic_now() - device->hosts_seen_at <= 250 * MILLISECOND) {
        Pa_Terminate();
        device->hosts_seen_at = 0;
    }
    alsa_pcm_refresh();
}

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
    uint32_t channels = device->renderer->channels, width = channel_order_alsa_width(channels);
    device->callback.takes_alsa_order = wants_alsa_order && (int)width <= info->maxOutputChannels;
    device->callback.channels = device->callback.takes_alsa_order ? width : channels;
}

/* The buffer holds at least two blocks, so that one can be made in time. */
static PaError open_at_rate(struct device *device, PaDeviceIndex index, uint32_t rate)
{
    double least = fmax(SHORTEST_BUFFER, 2.0 * device->renderer->block / rate);
    device->buffer =
        fmax(device->buffer, fmax(least, Pa_GetDeviceInfo(index)->defaultLowOutputLatency));
    PaStreamParameters parameters = {
        .device = index,
        .channelCount = (int)device->callback.channels,
        .sampleFormat = paFloat32,
        .suggestedLatency = device->buffer,
    };
    return Pa_OpenStream(&device->handle, NULL, &parameters, rate, paFramesPerBufferUnspecified,
                         paNoFlag, callback_fill_buffer, &device->callback);
}

static bool open_stream(struct device *device, PaDeviceIndex index)
{
    struct renderer *renderer = device->renderer;
    uint32_t settled = renderer->rate, rate = settled ? settled : device->wanted_rate;
    PaError error = open_at_rate(device, index, rate);
    if (error == paInvalidSampleRate && !settled) {
        rate = (uint32_t)lround(Pa_GetDeviceInfo(index)->defaultSampleRate);
        error = open_at_rate(device, index, rate);
    }
    if (!error &&
        /* Another thread has settled the rate in the meantime. */
        renderer_settle_rate(renderer, rate) != rate) {
        Pa_CloseStream(device->handle);
        error = paInvalidSampleRate;
    }
    if (error == paInvalidChannelCount)
        return fail(device, "the output \"%s\" refuses %u channels", device->name,
                    renderer->channels);
    if (error)
        return fail(device, "cannot open the output \"%s\": %s", device->name, describe(error));
    return true;
}

static bool start_stream(struct device *device)
{
    device->callback.buffered = (int64_t)(Pa_GetStreamInfo(device->handle)->outputLatency * SECOND);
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
    if (device->selection.server[0])
        return fail(device, "the sound server behind the output \"%s\" is away", device->name);
    if (device->selection.wanted)
        return fail(device, "no audio output has \"%s\" in its name", device->selection.wanted);
    if (Pa_GetDefaultOutputDevice() != paNoDevice)
        return fail(device, "the default output cannot be opened");
    return fail(device, "there is no audio output");
}

static bool find_and_start(struct device *device)
{
    PaDeviceIndex index = selection_find(&device->selection);
    if (index == paNoDevice)
        return fail_to_find(device);
    const PaDeviceInfo *info = Pa_GetDeviceInfo(index);
    text_clean(device->name, sizeof device->name, info->name, false);
    device->is_jack = Pa_GetHostApiInfo(info->hostApi)->type == paJACK;
    device->callback = (struct callback_state){.renderer = device->renderer};
    lay_out_channels(device, info);
    if (!open_stream(device, index) || !start_stream(device))
        return false;
    selection_remember(&device->selection, index);
    return true;
}

static bool scan_and_start(struct device *device)
{
    if (!device->hosts_seen_at && selection_server_is_away(&device->selection))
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
    scheduling_keep_run_time_margin(); /* PipeWire's plug-in may set the limit each time that it is
                                          opened. */
    return is_open;
}

bool device_is_active(const struct device *device)
{
    return Pa_IsStreamActive(device->handle) == 1;
}

/* JACK's buffer is the server's to choose. */
bool device_grow_buffer_after_underruns(struct device *device)
{
    uint32_t count = device->callback.underruns + alsa_underruns() - device->earlier_alsa_underruns;
    if (!underruns_persist(&device->underruns, count, monotonic_now()) || device->is_jack ||
        device->buffer >= LONGEST_BUFFER || device->renderer->load > OVERLOAD)
        return false;
    device->buffer = fmin(2 * device->buffer, LONGEST_BUFFER);
    return true;
}

/* Stopping lets the callback's thread end. Aborting would cancel it, even in the middle of a block.
 */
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
    PaDeviceIndex usual = selection_find(&device.selection);
    for (PaDeviceIndex i = 0; i < Pa_GetDeviceCount(); i++)
        if (Pa_GetDeviceInfo(i)->maxOutputChannels > 0)
            print_output(file, Pa_GetDeviceInfo(i), i == usual);
    end_scan(&device);
    return true;
}
