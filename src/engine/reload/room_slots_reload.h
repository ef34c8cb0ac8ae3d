/* Finds the slots in which a version's rooms ring. This is not for the audio thread. */
#pragma once

#include "mix/rooms/room_slots.h"
#include "model/model.h"

/* Sets `slots` to a reference, which is to `previous` if that suits. It is NULL if no version so
 * far has had a reverb, since only the audio thread knows whether a tail still rings. Returns false
 * if memory runs out. */
bool room_slots_for_model(struct room_slots **slots, const struct model *model,
                          const struct mix_format *format, struct room_slots *previous);
