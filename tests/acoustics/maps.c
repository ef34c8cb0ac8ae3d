#include "acoustics/maps.h"

#include "base/units.h"

static const char *or_nothing(const char *text)
{
    return text ? text : "";
}

const char *map_text(struct map map)
{
    return textf("sounds: {probe: {layers: [dc.wav, tone6000.wav], loop: true}}\n"
                 "events: {flat: {clip: dc.wav, loop: true}, probe: {sound: probe},\n"
                 "  rain: {clip: dc.wav, loop: true, environmental: true},\n"
                 "  drizzle: {sound: probe, environmental: true}, %s}\n"
                 "acoustics: {zones: {%s}, portals: {%s}, settings: {%s}, presets: {%s}}\n",
                 or_nothing(map.events), or_nothing(map.zones), or_nothing(map.portals),
                 or_nothing(map.settings), or_nothing(map.presets));
}

double cutoff_at(const struct run_result *result, double time)
{
    struct signal signal = channel_of(result, pan_at(result, time) > 0, time, time + 0.02);
    double mean = 0;
    for (size_t i = 0; i < signal.count; i++)
        mean += signal.samples[i * signal.stride] / (double)signal.count;
    double excess = pow(mean / signal_tone(signal, 6000), 2) - 1;
    if (excess < 2e-4)
        return LOWPASS_OFF;
    return atan(tan(PI * 6000 / result->rate) / pow(excess, 0.25)) * result->rate / PI;
}
