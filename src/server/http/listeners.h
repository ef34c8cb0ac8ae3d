/* The listening sockets. They are not the library's, so that a stranger is turned away unread. */
#pragma once

#include "server/http/state.h"

/* False, with the cause logged, on failure. */
bool listeners_open(struct http *http);
void listeners_close(struct http *http);
