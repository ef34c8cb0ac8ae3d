#include "foleyd/files/takes.h"

#include "foleyd/files/overwrite.h"
#include "foleyd/files/take_file.h"
#include "output/wav_header.h"

static const struct file_kind recording = {file_is_own_wav, "it is not one of foleyd's recordings",
                                           .is_wav = true};
static const struct file_kind capture = {capture_file_is_own, "it is not one of foleyd's captures",
                                         .is_wav = false};

static bool may_write(const char *path, const struct file_kind *kind, const struct options *options,
                      const struct model *model)
{
    return !path || (overwrite_is_safe(path, kind, options, model) && take_file_is_writable(path));
}

bool takes_may_start(const struct options *options, const struct model *model)
{
    return may_write(options->capture, &capture, options, model) &&
           may_write(options->record, &recording, options, model);
}

static bool start_recording(struct takes *takes, struct take_file *file,
                            const struct options *options, const struct core *core)
{
    if (take_file_open(file, options->record, options->capture))
        takes->recorder =
            recorder_start(file->descriptor, options->record, options->rate, options->channels,
                           options->block, engine_delay(core->engine));
    return takes->recorder != NULL;
}

static bool start_capture(struct takes *takes, struct take_file *file,
                          const struct options *options, const struct core *core, uv_loop_t *loop)
{
    if (take_file_open(file, options->capture, options->record))
        takes->capture = capture_file_create(file->descriptor, loop, options, core->seed);
    return takes->capture != NULL;
}

bool takes_start(struct takes *takes, const struct options *options, const struct core *core,
                 uv_loop_t *loop)
{
    struct take_file wav = {0}, script = {0};
    if ((!options->record || start_recording(takes, &wav, options, core)) &&
        (!options->capture || start_capture(takes, &script, options, core, loop))) {
        take_file_keep(&wav);
        take_file_keep(&script);
        return true;
    }
    if (takes->recorder)
        recorder_finish(takes->recorder);
    takes->recorder = NULL;
    take_file_undo(&wav);
    take_file_undo(&script);
    return false;
}
