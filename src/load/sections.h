/* The readers of a project's sections. Each reads all that has been declared of its sorts into
 * the model, and may rely on those above it. */
#pragma once

#include "load/loader.h"

void settings_read(struct loader *loader, const struct value *map);
void variables_read(struct loader *loader);
void modulation_read(struct loader *loader);
void buses_read(struct loader *loader);
void attenuations_read(struct loader *loader);
void sounds_read(struct loader *loader);
void classes_read(struct loader *loader);
void events_read(struct loader *loader);
void acoustics_read(struct loader *loader, const struct value *settings);

/* Publishes the declarations and calls all of the above. */
void sections_read(struct loader *loader, const struct value *settings,
                   const struct value *acoustics_settings);

/* An event's `attenuation`: a name, a map, or NULL for the default. Never NULL. */
const struct attenuation *attenuation_read(struct loader *loader, const struct value *value);
