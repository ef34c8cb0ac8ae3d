/* Every key of the project file. man/foley.yaml.5 describes each, and a test sees that it does. */
#pragma once

#include "model/event.h"
#include "model/field.h"

enum { ACTION_TYPE_COUNT = ACTION_START + 1 };

/* Each table fills the struct that is named beside it, if any. */

extern const struct field project_fields[];
extern const struct field settings_fields[]; /* struct settings */

extern const struct field parameter_fields[]; /* struct variable_def */
extern const struct field selector_fields[];  /* struct variable_def */
extern const struct field driver_fields[];
extern const struct field up_down_fields[]; /* struct up_down */
extern const struct field automation_fields[];

extern const struct field node_fields[]; /* struct node_def */
/* The further keys of each kind of node. The first is the kind's own. */
extern const struct field *const node_kind_fields[NODE_KIND_COUNT];
/* The keys that a node of each kind lets its children have. NULL if there are none. */
extern const struct field *const node_child_fields[NODE_KIND_COUNT];
extern const struct field envelope_fields[]; /* struct envelope */
extern const struct field loop_fields[];     /* struct jump_def */
extern const struct field jump_fields[];     /* struct jump_def */

extern const struct field event_fields[];  /* struct event_def */
extern const struct field class_fields[];  /* struct node_def */
extern const struct field tempo_fields[];  /* struct tempo */
extern const struct field action_fields[]; /* struct action_def */
/* The further keys of each type of action. The first is the type's own. */
extern const struct field *const action_type_fields[ACTION_TYPE_COUNT];
extern const struct field attenuation_fields[]; /* struct attenuation */

/* In the order of enum property: what a curve can move, and what modulators can. */
extern const struct field curve_property_fields[];
extern const struct field modulate_fields[];
extern const struct field curve_fields[];
extern const struct field routing_fields[];

extern const struct field bus_fields[]; /* struct bus_def */
extern const struct field master_fields[];
extern const struct field send_field;         /* the level of one entry of `sends` */
extern const struct field effect_fields[];    /* struct effect_def; its type adds settings */
extern const struct field sidechain_fields[]; /* of an effect whose type has one */

extern const struct field modulation_fields[];
extern const struct field kind_fields[];
extern const struct field control_fields[]; /* struct modulator_def */
extern const struct field patch_fields[];   /* struct modulator_def */
extern const struct field patch_input_fields[];
extern const struct field generator_fields[]; /* struct modulator_def; its type adds settings */
extern const struct field follower_fields[];  /* of a generator whose type follows a bus */
extern const struct field mix_fields[];       /* struct mix_def */
extern const struct field stage_fields[];

extern const struct field acoustics_fields[];
extern const struct field acoustics_settings_fields[]; /* struct acoustics */
extern const struct field preset_fields[];             /* struct preset_def */
extern const struct field zone_fields[];               /* struct zone_def */
extern const struct field portal_fields[];             /* struct portal_def */

/* All of the tables but the groups within them. Ends with NULL. */
extern const struct field *const field_tables[];
