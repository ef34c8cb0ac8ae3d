/* The field tables of the project file, except those of the node kinds, which lie beside their
 * readers in load/nodes/. A test holds man/foley.yaml.5 against all of them. */
#pragma once

#include "load/schema/field.h"
#include "model/event.h"

enum { ACTION_TYPE_COUNT = ACTION_START + 1 };

/* Each table fills the struct that is named beside it, if any. */

extern const struct field project_fields[];
extern const struct field settings_fields[]; /* struct settings */
extern const struct field bank_fields[];     /* struct bank_def */
/* A bank's files may have only these of a project file's keys. */
extern const struct field bank_file_fields[];
extern const struct field bank_acoustics_fields[];

extern const struct field parameter_fields[]; /* struct variable_def */
extern const struct field selector_fields[];  /* struct variable_def */
extern const struct field fallback_fields[];  /* A selector has these, driven or not. */
extern const struct field driver_fields[];
extern const struct field up_down_fields[]; /* struct up_down */
extern const struct field automation_fields[];

extern const struct field node_fields[];     /* struct node_def */
extern const struct field loading_fields[];  /* Nodes and classes both have these. */
extern const struct field envelope_fields[]; /* struct envelope */

extern const struct field event_fields[];        /* struct event_def */
extern const struct field class_fields[];        /* struct node_def */
extern const struct field group_fields[];        /* struct group_def */
extern const struct field tempo_fields[];        /* struct tempo */
extern const struct field tempo_change_fields[]; /* The later entries of a tempo map. */
extern const struct field action_fields[];       /* struct action_def */
/* Each type of action has further keys, of which the first names the type. */
extern const struct field *const action_type_fields[ACTION_TYPE_COUNT];
extern const struct field attenuation_fields[]; /* struct attenuation */

/* The properties that curves and modulators can move, in the order of enum property. */
extern const struct field curve_property_fields[];
extern const struct field modulate_fields[];
extern const struct field curve_fields[];
extern const struct field curve_point_fields[];
extern const struct field routing_fields[];

extern const struct field bus_fields[]; /* struct bus_def */
extern const struct field master_fields[];
extern const struct field send_field;      /* The level of one entry of `sends`. */
extern const struct field effect_fields[]; /* struct effect_def; its type adds settings */
/* Only some effect types have these. */
extern const struct field sidechain_fields[], convolution_fields[];

extern const struct field modulation_fields[];
extern const struct field kind_fields[];
extern const struct field control_fields[]; /* struct modulator_def */
extern const struct field patch_fields[];   /* struct modulator_def */
extern const struct field patch_input_fields[];
extern const struct field generator_fields[]; /* struct modulator_def; its type adds settings */
extern const struct field follower_fields[];  /* Only a generator that follows a bus has these. */
extern const struct field mix_fields[];       /* struct mix_def */
extern const struct field stage_fields[];

extern const struct field acoustics_fields[];
extern const struct field acoustics_settings_fields[]; /* struct acoustics */
extern const struct field preset_fields[];             /* struct preset_def */
extern const struct field zone_fields[];               /* struct zone_def */
extern const struct field portal_fields[];             /* struct portal_def */
