/* Takes a project file's bytes to plain UTF-8, and back to the encoding and the byte order mark
 * that they had. The file must be one that the loader has accepted. */
#pragma once

#include "load/files/record.h"

struct recorded_bytes text_decode(struct yaml_context *yaml, struct recorded_bytes file);
struct recorded_bytes text_encode_like(struct yaml_context *yaml, struct recorded_bytes text,
                                       struct recorded_bytes file);
