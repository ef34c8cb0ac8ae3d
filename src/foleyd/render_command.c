#include "foleyd/render_command.h"

#include <stdio.h>

#include "foleyd/files/overwrite.h"
#include "foleyd/files/result_file.h"
#include "foleyd/render.h"
#include "output/recording/wav_file.h"
#include "output/recording/wav_header.h"

static const struct file_kind render_kind = {file_is_wav, "it is not a WAV", .is_wav = true,
                                             .also_writes_stdout = true};

struct destination {
    const struct options *options;
    struct wav_file *wav;
};

static bool write_audio(void *context, const float *samples, uint32_t frames)
{
    return wav_file_write(((struct destination *)context)->wav, samples, frames);
}

static void print_message(void *context, double seconds, const struct osc_message *message)
{
    (void)context;
    printf("%.6f ", seconds);
    script_print(stdout, message);
}

/* A /define can make the project read the very file that is to be replaced. */
static bool check_project(void *context, const struct model *model)
{
    const struct options *options = ((struct destination *)context)->options;
    return overwrite_is_safe(options->output, &render_kind, options, model);
}

static bool write_file(const struct model *model, struct script *script,
                       struct destination *destination)
{
    const struct options *options = destination->options;
    struct result_file file;
    if (!result_file_open(&file, options->output))
        return false;
    enum render_result result = RENDER_FAILED;
    destination->wav =
        wav_file_create(file.descriptor, options->output, options->rate, options->channels, 0);
    if (destination->wav) {
        struct render_sink sink = {destination, write_audio, print_message, check_project};
        result = render_script(model, script, options, &sink);
        result = wav_file_close(destination->wav) ? result : RENDER_FAILED;
    }
    return result_file_close(&file, result != RENDER_FAILED) && result == RENDER_DONE;
}

bool render_to_file(const struct model *model, const struct options *options)
{
    struct destination destination = {options, NULL};
    struct script *script =
        check_project(&destination, model) ? script_load(options->script, options->rate) : NULL;
    bool done = script && write_file(model, script, &destination);
    script_free(script);
    return done;
}
