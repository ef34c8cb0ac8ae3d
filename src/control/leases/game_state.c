#include "control/leases/game_state.h"

#include <stdio.h>

#include "osc/packet.h"

static void send(struct dispatcher *dispatcher, const char *before, const char *name,
                 const char *after, const struct osc_argument *argument)
{
    static const struct client nobody;
    char address[OSC_MAX_ADDRESS];
    snprintf(address, sizeof address, "%s%s%s", before, name, after);
    dispatch_message_for(dispatcher, &nobody, REQUESTER_LEASE, AT_ONCE,
                         &(struct osc_message){address, argument, argument != NULL});
}

static void undo_variable(struct dispatcher *dispatcher, const struct variable_def *def,
                          const char *name)
{
    if (def->type != VARIABLE_SELECTOR) {
        send(dispatcher, "/clear/param/", name, "", NULL);
    } else if (def->label == NO_ID) {
        send(dispatcher, "/clear/selector/", name, "", NULL);
    } else {
        struct osc_argument label =
            osc_text(model_name(dispatcher->registry->model, NAMES_LABEL, def->label));
        send(dispatcher, "/selector/", name, "", &label);
    }
}

static bool undo_in_project(struct dispatcher *dispatcher, struct game_state state)
{
    static const enum name_space spaces[] = {
        [GAME_MIX] = NAMES_MIX,           [GAME_BUS_PAUSE] = NAMES_BUS,
        [GAME_VARIABLE] = NAMES_VARIABLE, [GAME_CONTROL] = NAMES_MODULATOR,
        [GAME_PORTAL] = NAMES_PORTAL,     [GAME_BANK] = NAMES_BANK};
    const struct model *model = dispatcher->registry->model;
    const void *def = model_definition(model, spaces[state.kind], state.id);
    if (!def)
        return false;
    const char *name = model_name(model, spaces[state.kind], state.id);
    const struct modulator_def *modulator = def;
    struct osc_argument value =
        osc_float(state.kind == GAME_PORTAL ? ((const struct portal_def *)def)->open : 0);
    if (state.kind == GAME_MIX)
        send(dispatcher, "/mix/", name, "/deactivate", NULL);
    else if (state.kind == GAME_BUS_PAUSE)
        send(dispatcher, "/bus/", name, "/paused", &value);
    else if (state.kind == GAME_PORTAL)
        send(dispatcher, "/portal/", name, "/open", &value);
    else if (state.kind == GAME_BANK)
        send(dispatcher, "/bank/", name, "/unload", NULL);
    else if (state.kind == GAME_VARIABLE)
        undo_variable(dispatcher, def, name);
    else if (modulator->type == MODULATOR_CONTROL)
        send(dispatcher, "/clear/control/",
             model_name(model, NAMES_ADDRESS, modulator->control.address), "", NULL);
    return true;
}

bool game_state_undo(struct dispatcher *dispatcher, struct game_state state)
{
    if (state.kind == GAME_PLAY)
        send(dispatcher, "/play/", handles_name(&dispatcher->registry->plays, state.id), "/stop",
             NULL);
    else if (state.kind == GAME_LISTENER)
        send(dispatcher, "/listener/", (char[]){(char)('0' + state.id), '\0'}, "/remove", NULL);
    else
        return undo_in_project(dispatcher, state);
    return true;
}

void game_state_remove_emitter(struct dispatcher *dispatcher, const char *name)
{
    send(dispatcher, "/emitter/", name, "/remove", NULL);
}
