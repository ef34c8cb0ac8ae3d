/* The console's files. */
#pragma once

#include "server/http/connection.h"

/* Answers with the file at this path inside the console's folder, once a worker has read it. */
void files_serve(struct connection *connection, const char *path);
