#include "control/game_state.h"

#include <stdio.h>

#include "control/dispatch.h"
#include "control/state.h"

struct game_state game_state_of(const struct command *command)
{
    enum operation operation = command->access == ACCESS_SET ? command->operation : OP_NOTHING;
    if (operation == OP_POST)
        return (struct game_state){GAME_PLAY, command->play};
    if (operation == OP_SOLO_MIX || operation == OP_MIX_ACTIVE)
        return (struct game_state){GAME_MIX, command->subject};
    if (operation == OP_FLAG && command->scope == SCOPE_BUS && command->which == FLAG_PAUSED)
        return (struct game_state){GAME_BUS_PAUSE, command->subject};
    if (operation != OP_NOTHING && command->scope == SCOPE_LISTENER)
        return (struct game_state){GAME_LISTENER, command->subject};
    if ((operation == OP_VARIABLE || operation == OP_CLEAR_VARIABLE) &&
        command->scope == SCOPE_GLOBAL)
        return (struct game_state){GAME_VARIABLE, command->id};
    if (operation == OP_CONTROL || operation == OP_CLEAR_CONTROL)
        return (struct game_state){GAME_CONTROL, command->id};
    return (struct game_state){operation == OP_OPENING ? GAME_PORTAL : GAME_NOTHING, command->id};
}

/* These are ordinary messages, so that feedback and captures follow them. */
static void send(struct control *control, const char *before, const char *name, const char *after,
                 const struct osc_argument *argument)
{
    static const struct client nobody;
    char address[OSC_MAX_ADDRESS];
    snprintf(address, sizeof address, "%s%s%s", before, name, after);
    dispatch_message_for(control, &nobody, MOTIVE_LEASE, AT_ONCE,
                         &(struct osc_message){address, argument, argument != NULL});
}

static void undo_variable(struct control *control, const struct variable_def *def, const char *name)
{
    if (def->type != VARIABLE_SELECTOR) {
        send(control, "/clear/param/", name, "", NULL);
    } else if (def->label == NO_ID) {
        send(control, "/clear/selector/", name, "", NULL);
    } else {
        struct osc_argument label = osc_text(model_name(control->model, NAMES_LABEL, def->label));
        send(control, "/selector/", name, "", &label);
    }
}

static bool undo_in_project(struct control *control, struct game_state state)
{
    static const enum name_space spaces[] = {[GAME_MIX] = NAMES_MIX,
                                             [GAME_BUS_PAUSE] = NAMES_BUS,
                                             [GAME_VARIABLE] = NAMES_VARIABLE,
                                             [GAME_CONTROL] = NAMES_MODULATOR,
                                             [GAME_PORTAL] = NAMES_PORTAL};
    const struct model *model = control->model;
    const void *def = model_definition(model, spaces[state.kind], state.id);
    if (!def)
        return false;
    const char *name = model_name(model, spaces[state.kind], state.id);
    const struct modulator_def *modulator = def;
    struct osc_argument value =
        osc_float(state.kind == GAME_PORTAL ? ((const struct portal_def *)def)->open : 0);
    if (state.kind == GAME_MIX)
        send(control, "/mix/", name, "/deactivate", NULL);
    else if (state.kind == GAME_BUS_PAUSE)
        send(control, "/bus/", name, "/paused", &value);
    else if (state.kind == GAME_PORTAL)
        send(control, "/portal/", name, "/open", &value);
    else if (state.kind == GAME_VARIABLE)
        undo_variable(control, def, name);
    else if (modulator->type == MODULATOR_CONTROL)
        send(control, "/clear/control/",
             model_name(model, NAMES_ADDRESS, modulator->control.address), "", NULL);
    return true;
}

bool game_state_undo(struct control *control, struct game_state state)
{
    if (state.kind == GAME_PLAY)
        send(control, "/play/", handles_name(&control->plays, state.id), "/stop", NULL);
    else if (state.kind == GAME_LISTENER)
        send(control, "/listener/", (char[]){(char)('0' + state.id), '\0'}, "/remove", NULL);
    else
        return undo_in_project(control, state);
    return true;
}

void game_state_remove_emitter(struct control *control, const char *name)
{
    send(control, "/emitter/", name, "/remove", NULL);
}
