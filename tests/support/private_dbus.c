#include "support/private_dbus.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"

bool private_dbus_is_installed(void)
{
    return process_is_installed("dbus-daemon");
}

void private_dbus_start_as_system(void)
{
    char address[PATH_MAX], text[2 * PATH_MAX];
    snprintf(address, sizeof address, "unix:path=%s", scratch_path("bus.socket"));
    snprintf(text, sizeof text,
             "<busconfig><listen>%s</listen><policy context='default'>"
             "<allow own='*'/><allow send_destination='*'/><allow receive_sender='*'/>"
             "</policy></busconfig>",
             address);
    process_spawn((const char *[]){"dbus-daemon", "--nofork", "--print-address", "--config-file",
                                   scratch_text("bus.conf", text), NULL},
                  scratch_path("bus.txt"), NULL);
    assert_eventually(process_output(scratch_path("bus.txt"))[0]);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", address, 1);
}
