#include "foleyd/files/recordings.h"

#include "foleyd/files/overwrite.h"
#include "foleyd/files/recording_file.h"
#include "output/recording/wav_header.h"

static const struct file_kind recording = {file_is_own_wav, "it is not one of foleyd's recordings",
                                           .is_wav = true};
static const struct file_kind capture = {capture_file_is_own, "it is not one of foleyd's captures",
                                         .is_wav = false};

static bool may_write(const char *path, const struct file_kind *kind, const struct options *options,
                      const struct model *model)
{
    return !path ||
           (overwrite_is_safe(path, kind, options, model) && recording_file_is_writable(path));
}

bool recordings_may_start(const struct options *options, const struct model *model)
{
    return may_write(options->capture, &capture, options, model) &&
           may_write(options->record, &recording, options, model);
}

static bool start_recording(struct recordings *recordings, struct recording_file *file,
                            const struct options *options, uint32_t delay)
{
    if (recording_file_open(file, options->record, options->capture))
        recordings->recorder = recorder_start(file->descriptor, options->record, options->rate,
                                              options->channels, options->block, delay);
    return recordings->recorder != NULL;
}

static bool start_capture(struct recordings *recordings, struct recording_file *file,
                          const struct options *options, uint64_t seed, uv_loop_t *loop)
{
    if (recording_file_open(file, options->capture, options->record))
        recordings->capture = capture_file_create(file->descriptor, loop, options, seed);
    return recordings->capture != NULL;
}

bool recordings_start(struct recordings *recordings, const struct options *options, uint32_t delay,
                      uint64_t seed, uv_loop_t *loop)
{
    struct recording_file wav = {0}, script = {0};
    if ((!options->record || start_recording(recordings, &wav, options, delay)) &&
        (!options->capture || start_capture(recordings, &script, options, seed, loop))) {
        recording_file_keep(&wav);
        recording_file_keep(&script);
        return true;
    }
    if (recordings->recorder)
        recorder_finish(recordings->recorder);
    recordings->recorder = NULL;
    recording_file_undo(&wav);
    recording_file_undo(&script);
    return false;
}
