/* The parts of listings and explanations that only read, so that the trace can use them too. */
#pragma once

#include "engine/nodes/node.h"
#include "link/listing.h"

/* Adds a record with its first group filled in, but for the state. Returns NULL if the listing is
 * full. */
struct voice_record *listing_add_play(struct listing *listing, const struct play *play);

void record_describe_path(struct voice_record *record, const struct node *node);

/* Adds all that lies between the play and the output. */
void play_explain_buses(const struct play *play, struct properties *properties);
