#include "server/http/commands.h"

#include <jansson.h>

#include "control/control.h"
#include "osc/packet.h"
#include "server/http/state.h"
#include "server/http/websocket.h"

static const char *address_for(const char *command)
{
    return strcmp(command, "LISTEN") == 0   ? "/subscribe"
           : strcmp(command, "IGNORE") == 0 ? "/unsubscribe"
                                            : NULL;
}

void commands_obey(struct connection *connection, const char *text, size_t size)
{
    struct control *control = connection->http->control;
    const char *command = "", *path = "";
    json_t *json = json_loadb(text, size, 0, NULL);
    if (json_unpack(json, "{ss,ss}", "COMMAND", &command, "DATA", &path) == 0 &&
        address_for(command) && strlen(path) <= OSC_MAX_ADDRESS) {
        char packet[OSC_MAX_ADDRESS + 64];
        struct osc_argument argument = osc_text(path);
        struct osc_message message = {address_for(command), &argument, 1};
        control_receive(control, &connection->client, packet,
                        osc_encode(&message, packet, sizeof packet));
    } else {
        control_send_error(
            control, &connection->client, ERROR_MALFORMED, "",
            "a text message is JSON with a COMMAND of LISTEN or IGNORE, and an address as "
            "its DATA; OSC goes in binary messages");
    }
    json_decref(json);
}

void commands_announce_change(struct connection *connection)
{
    if (connection->has_sent_text || !connection->has_sent_osc)
        websocket_send_text(connection, "{\"COMMAND\":\"PATH_CHANGED\",\"DATA\":\"/\"}");
}
