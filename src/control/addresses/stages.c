/* The addresses for all of a mix's stages at once: replacing, saving and loading them. */
#include <stdio.h>
#include <stdlib.h>

#include "base/units.h"
#include "control/addresses/services.h"
#include "control/addresses/types.h"
#include "control/project/profile_jobs.h"

static void warn_of_unknown(const struct call *call, struct span name)
{
    char warning[EXPLANATION_BYTES];
    snprintf(warning, sizeof warning, "there is no control \"%.127s\", so its stage is left out",
             name.text);
    error_log(call->delivery->dispatcher->errors, call->address, warning);
}

/* An unknown control is left out, as in a profile, so that a capture suits a changed project. */
static bool read_stage(struct call *call, uint32_t first, struct stage_def *stages)
{
    char digits[DIGITS_BYTES];
    struct span name;
    double value = 0, attack = 0, release = 0;
    if (!call_name(call, first + STAGE_CONTROL, digits, &name) ||
        !call_number(call, first + STAGE_VALUE, &value) ||
        !call_number(call, first + STAGE_ATTACK, &attack) ||
        !call_number(call, first + STAGE_RELEASE, &release))
        return false;
    uint32_t id = names_find(&call->model->names[NAMES_ADDRESS], name.text, name.length);
    const struct modulator_def *def = model_definition(call->model, NAMES_ADDRESS, id);
    if (def)
        stages[call->command.list.count++] = (struct stage_def){
            def->id, (float)clamp(value, def->kind->min, def->kind->max),
            (float)clamp(attack, 0, MAX_SECONDS), (float)clamp(release, 0, MAX_SECONDS)};
    else
        warn_of_unknown(call, name);
    return true;
}

static bool make_replace(struct call *call)
{
    uint32_t count = call->count / ARGUMENTS_PER_STAGE, whole = count * ARGUMENTS_PER_STAGE;
    if (!call_expect(call, whole, whole,
                     "a control, a value, an attack and a release for each stage"))
        return false;
    struct stage_def *stages = calloc(count + 1, sizeof *stages);
    if (!stages)
        return call_refuse(call, ERROR_LIMIT, "the daemon is out of memory");
    bool is_good = true;
    call->command.list.count = 0;
    for (uint32_t i = 0; is_good && i < count; i++)
        is_good = read_stage(call, i * ARGUMENTS_PER_STAGE, stages);
    is_good = is_good && call_queue(call, (struct attachment){stages, count * sizeof *stages});
    free(stages);
    return is_good;
}

const struct value_type replace_type = {.types = "sfff", .make = make_replace};

static bool make_save(struct call *call)
{
    return profile_jobs_save(call_services(call)->profile_jobs, call);
}

const struct value_type save_type = {
    .make = make_save, .answer = profile_jobs_write, .is_never_captured = true};

static bool make_load(struct call *call)
{
    return profile_jobs_load(call_services(call)->profile_jobs, call);
}

static void finish_load(const struct reply *reply)
{
    reply_done(reply, reply->command->list.count);
}

const struct value_type load_type = {.make = make_load, .finish = finish_load};
