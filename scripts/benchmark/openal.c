/* Usage: benchmark-openal FOLDER RESAMPLER SECONDS stereo|sphere|turning
 *        benchmark-openal RESAMPLER
 * Has OpenAL Soft mix the parts in FOLDER/parts to FOLDER/mix.wav, on its loopback device. They are
 * panned in stereo, or stand on the sphere and are heard through its HRTF, by a listener who may
 * turn. The second form only prints the names of the library and the resampler that would be used.
 * This is a program of its own, so that the benchmark builds without OpenAL. */
#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#include <AL/efx.h>
#include <math.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "folder.h"
#include "workload.h"

static ALCdevice *open_device(bool is_binaural)
{
    const ALCint attributes[][2] = {{ALC_FREQUENCY, RATE},
                                    {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                    {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                                    {ALC_MONO_SOURCES, VOICES},
                                    {ALC_MAX_AUXILIARY_SENDS, 0},
                                    {ALC_HRTF_SOFT, is_binaural},
                                    {ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE},
                                    {0, 0}};
    ALCdevice *device = alcLoopbackOpenDeviceSOFT(NULL);
    ALCcontext *context = device ? alcCreateContext(device, (const ALCint *)attributes) : NULL;
    require(context && alcMakeContextCurrent(context), "open OpenAL's loopback device");
    ALCint has_hrtf = ALC_FALSE;
    alcGetIntegerv(device, ALC_HRTF_SOFT, 1, &has_hrtf);
    require(has_hrtf == is_binaural, "switch OpenAL's HRTF");
    return device;
}

/* Returns the best resampler whose name has the word in it. */
static int find_resampler(const char *word)
{
    int index = alGetInteger(AL_NUM_RESAMPLERS_SOFT) - 1;
    while (index >= 0 && !strcasestr(alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, index), word))
        index--;
    require(index >= 0, "find OpenAL's resampler");
    return index;
}

static ALuint buffer_of(int clip)
{
    static ALuint buffers[CLIPS + 1];
    if (!buffers[clip]) {
        char path[32];
        size_t frames = 0;
        snprintf(path, sizeof path, "%d.wav", clip);
        float *samples = folder_read_sound(path, &frames);
        alGenBuffers(1, &buffers[clip]);
        alBufferData(buffers[clip], AL_FORMAT_MONO_FLOAT32, samples, frames * sizeof(float), RATE);
        free(samples);
    }
    return buffers[clip];
}

/* OpenAL's low-pass is a two-pole shelf, whose depth is set and not its frequency. */
static void play(const struct part *part, struct vec3 position, int resampler)
{
    ALuint source = 0, filter = 0;
    alGenSources(1, &source);
    alSourcei(source, AL_BUFFER, buffer_of(part->clip));
    alSourcei(source, AL_LOOPING, AL_TRUE);
    alSourcei(source, AL_SAMPLE_OFFSET, part->start);
    alSourcei(source, AL_SOURCE_RESAMPLER_SOFT, resampler);
    alSourcef(source, AL_PITCH, part->speed);
    alSourcef(source, AL_GAIN, part->gain);
    alSource3f(source, AL_POSITION, position.x, position.y, -position.z);
    if (part->brightness >= 0) {
        alGenFilters(1, &filter);
        alFilteri(filter, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
        alFilterf(filter, AL_LOWPASS_GAINHF, 0.05 + 0.9 * part->brightness);
        alSourcei(source, AL_DIRECT_FILTER, filter);
    }
    alSourcePlay(source);
    require(alGetError() == AL_NO_ERROR, "start a voice in OpenAL");
}

static struct vec3 panned_position(const struct part *part)
{
    return (struct vec3){(float)part->pan, 0, (float)sqrt(1 - part->pan * part->pan)};
}

static void turn_listener(long frame)
{
    float angle = (float)frame / RATE;
    if (frame % (RATE / MOVES_A_SECOND) < BLOCK)
        alListenerfv(AL_ORIENTATION, (const ALfloat[]){sinf(angle), 0, -cosf(angle), 0, 1, 0});
}

static int print_names(const char *word)
{
    ALCdevice *device = open_device(false);
    const char *version = strstr(alGetString(AL_VERSION), "ALSOFT ");
    require(version, "find OpenAL Soft's version");
    printf("OpenAL Soft %s, %s\n", version + strlen("ALSOFT "),
           alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, find_resampler(word)));
    return !alcCloseDevice(device);
}

int main(int argc, char **argv)
{
    if (argc == 2)
        return print_names(argv[1]);
    require(argc == 5 && chdir(argv[1]) == 0, "use its arguments: FOLDER RESAMPLER SECONDS LAYOUT");
    bool is_turning = strcmp(argv[4], "turning") == 0;
    bool is_binaural = is_turning || strcmp(argv[4], "sphere") == 0;
    ALCdevice *device = open_device(is_binaural);
    int resampler = find_resampler(argv[2]);
    FILE *parts = fopen("parts", "r");
    require(parts, "read the parts");
    struct part part;
    for (int i = 0; fread(&part, sizeof part, 1, parts) == 1; i++)
        play(&part, is_binaural ? sphere_position(i) : panned_position(&part), resampler);
    fclose(parts);

    SF_INFO info = {.samplerate = RATE, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
    SNDFILE *mix = sf_open("mix.wav", SFM_WRITE, &info);
    long frames = BLOCK * lround(strtod(argv[3], NULL) * RATE / BLOCK);
    for (long frame = 0; frame < frames; frame += BLOCK) {
        float block[2 * BLOCK];
        if (is_turning)
            turn_listener(frame);
        alcRenderSamplesSOFT(device, block, BLOCK);
        require(mix && sf_writef_float(mix, block, BLOCK) == BLOCK, "write the mix");
    }
    return sf_close(mix);
}
