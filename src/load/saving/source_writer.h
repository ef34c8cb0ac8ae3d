/* Splices a source tree's edits into its text. Every byte that no edit covers is copied as it is.
 */
#pragma once

#include "load/saving/source_tree.h"

struct recorded_bytes source_write(const struct source_tree *tree);
