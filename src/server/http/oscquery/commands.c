#include "server/http/oscquery/commands.h"

#include <jansson.h>

#include "osc/packet.h"

static const char *address_for(const char *command)
{
    return strcmp(command, "LISTEN") == 0   ? "/subscribe"
           : strcmp(command, "IGNORE") == 0 ? "/unsubscribe"
                                            : NULL;
}

void oscquery_run_command(struct control *control, const struct client *client, const char *text,
                          size_t size)
{
    const char *command = "", *path = "";
    json_t *json = json_loadb(text, size, 0, NULL);
    if (json_unpack(json, "{ss,ss}", "COMMAND", &command, "DATA", &path) == 0 &&
        address_for(command) && strlen(path) <= OSC_MAX_ADDRESS) {
        char packet[OSC_MAX_ADDRESS + 64];
        struct osc_argument argument = osc_text(path);
        struct osc_message message = {address_for(command), &argument, 1};
        control_receive(control, client, packet, osc_encode(&message, packet, sizeof packet));
    } else {
        control_send_error(
            control, client, ERROR_MALFORMED, "",
            "a text message is JSON with a COMMAND of LISTEN or IGNORE, and an address as "
            "its DATA; OSC goes in binary messages");
    }
    json_decref(json);
}
