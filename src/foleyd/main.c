#include <stdio.h>
#include <stdlib.h>

#include "foleyd/check.h"
#include "foleyd/child.h"
#include "foleyd/daemon.h"
#include "foleyd/layout/layout.h"
#include "foleyd/options/configuration.h"
#include "foleyd/options/options.h"
#include "foleyd/project.h"
#include "foleyd/render_command.h"
#include "load/json_schema/json_schema.h"
#include "os/log.h"
#include "os/signals.h"
#include "output/device/library_messages.h"
#include "output/output.h"

static bool use_model(const struct model *model, const struct options *options)
{
    if (options->subcommand == RUN_LAYOUT)
        return overwrite_is_safe(options->output, &layout_kind, options, model) &&
               layout_write(model, options->output);
    if (options->subcommand == RUN_RENDER)
        return render_to_file(model, options);
    check_print_summary(model);
    return true;
}

static bool run_offline(const struct options *options, const struct plugins *plugins)
{
    struct load_options wanted = {.plugins = plugins,
                                  .skips_missing = options->skips_missing,
                                  .reads_all_audio = options->subcommand == RUN_CHECK};
    const struct model *model = project_load(options->project, wanted);
    bool done = model && use_model(model, options);
    model_release(model);
    return done;
}

static bool run_on_project(struct options *options)
{
    if (!options->profiles)
        options->profiles = project_profiles(options->project ? options->project : project_demo());
    struct plugins *plugins = plugins_open(options->plugins, options->plugin_count);
    bool done = plugins && (options->subcommand == RUN_DAEMON ? daemon_run(options, plugins)
                                                              : run_offline(options, plugins));
    plugins_close(plugins);
    return done;
}

static bool run(struct options *options)
{
    switch (options->subcommand) {
    case RUN_DAEMON:
        signals_ignore(SIGNAL_BROKEN_PIPE); /* The sound goes on if the log's reader goes away. */
        return (!options->is_child || child_begin()) && run_on_project(options);
    case RUN_CHECK:
    case RUN_RENDER:
    case RUN_LAYOUT:
        return run_on_project(options);
    case RUN_SCHEMA:
        return json_schema_write(stdout);
    case RUN_DEVICES:
        return output_list_devices(stdout);
    case RUN_HELP:
        options_print_help();
        break;
    case RUN_VERSION:
        puts(PACKAGE_STRING);
        break;
    }
    return true;
}

static int configure_and_run(struct options *options, struct arena *texts)
{
    if (options->subcommand == RUN_DAEMON && !configuration_read(options, texts))
        return EXIT_FAILURE;
    if (!options_settle(options))
        return EXIT_USAGE;
    return run(options) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    struct options options;
    if (!options_parse(&options, argc, argv))
        return EXIT_USAGE;
    library_messages_silence();
    signals_ignore(
        SIGNAL_FILE_TOO_LARGE); /* A limit on the size of files is reported like a full disk. */
    struct arena texts = {0};
    int status = configure_and_run(&options, &texts);
    arena_free(&texts);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        log_error("cannot write to standard output");
        status = EXIT_FAILURE;
    }
    return status;
}
