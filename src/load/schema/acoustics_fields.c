/* The keys under `acoustics`. */
#include "load/schema/field_rows.h"
#include "load/schema/fields.h"
#include "model/model.h"

#define LOSS .unit = UNIT_DB, .max = 96
#define COORDINATE .unit = UNIT_LENGTH, .min = -1e9, .max = 1e9

const struct field acoustics_fields[] = {{.key = "settings"}, {.key = "bus"},
                                         {.key = "presets"},  {.key = "zones"},
                                         {.key = "portals"},  {0}};

#define AT(member) .offset = offsetof(struct acoustics, member)
const struct field acoustics_settings_fields[] = {
    {"max_players", FIELD_WHOLE, AT(max_players), .min = 1, .max = 16384, .initial = 64},
    {"reroute_distance", FIELD_NUMBER, AT(reroute_distance), .unit = UNIT_LENGTH, .max = FIELD_HUGE,
     .initial = 1.0 / 64},
    {"path_cache_size", FIELD_WHOLE, AT(cache_size), .max = 16384, .initial = 256},
    {"path_cache_grid", FIELD_NUMBER, AT(cache_grid), DISTANCE, .initial = 0.5},
    {"muffle_rungs_hz", CUTOFF},
    {"unfiltered_above_hz", FIELD_NUMBER, AT(unfiltered_above), CUTOFF, .initial = 12000},
    {"ear_at_portal_octaves", FIELD_NUMBER, AT(ear_octaves), .max = 10, .initial = 1},
    {"hearing_reference_distance", FIELD_NUMBER, AT(hearing_reference), DISTANCE, .initial = 1},
    {"wall_loss_db", FIELD_NUMBER, AT(wall_loss), LOSS},
    {"unheard_loss_db", FIELD_NUMBER, AT(unheard_loss), .unit = UNIT_DB, .min = 1, .max = 200,
     .initial = 40},
    {"environmental_reference_distance", FIELD_NUMBER, AT(environmental.reference), DISTANCE,
     .initial = 1},
    {"max_environmental_openings", FIELD_WHOLE, AT(environmental.openings), .min = 1,
     .max = MAX_OPENINGS, .initial = 4},
    {"environmental_most_distance_loss_db", FIELD_NUMBER, AT(environmental.most_distance_loss),
     LOSS, .initial = 40},
    {"environmental_indoor_muffle_db", FIELD_NUMBER, AT(environmental.muffle), LOSS, .initial = 8},
    {"environmental_muffle_depth", FIELD_NUMBER, AT(environmental.muffle_depth), DISTANCE,
     .initial = 2},
    {"environmental_panning_depth", FIELD_NUMBER, AT(environmental.panning_depth), DISTANCE,
     .initial = 4},
    {"environmental_volume_slew_db", FIELD_NUMBER, AT(environmental.slew), .unit = UNIT_DB,
     .min = 0.1, .max = 100000, .initial = 30},
    {"environmental_glide_speed", FIELD_NUMBER, AT(environmental.glide_speed), .unit = UNIT_SPEED,
     .min = 1e-6, .max = FIELD_HUGE, .initial = 9.375},
    {"environmental_panning_blend_seconds", FIELD_NUMBER, AT(environmental.blend_seconds), DURATION,
     .initial = 0.5},
    {"absorption_tilt_db", FIELD_NUMBER, AT(absorption_tilt), .unit = UNIT_DB, .max = 24,
     .initial = 12},
    {"floor_margin", FIELD_NUMBER, AT(floor_margin), .unit = UNIT_LENGTH, .max = FIELD_HUGE,
     .initial = 0.1},
    {"reverb_rolloff", FIELD_NUMBER, AT(reverb_rolloff), .max = 1, .initial = 0.5},
    {"max_reverbs", FIELD_WHOLE, AT(max_reverbs), .min = 1, .max = MAX_REVERBS, .initial = 4},
    {0},
};
#undef AT

#define AT(member) .offset = offsetof(struct preset_def, member)
const struct field preset_fields[] = {
    {"reverb_wet", FIELD_NUMBER, AT(wet), .max = 4},
    {"decay", FIELD_NUMBER, AT(decay), .unit = UNIT_SECONDS, .min = 0.1, .max = 30, .initial = 1.5},
    {.key = "impulse"},
    {"absorption_low_freq", FIELD_NUMBER, AT(absorption[BAND_LOW]), .max = 1},
    {"absorption_mid_freq", FIELD_NUMBER, AT(absorption[BAND_MID]), .max = 1},
    {"absorption_high_freq", FIELD_NUMBER, AT(absorption[BAND_HIGH]), .max = 1},
    {0},
};
#undef AT

const struct field zone_fields[] = {
    {"box", COORDINATE},
    {.key = "boxes"},
    {"floor", COORDINATE},
    {"height", COORDINATE},
    {.key = "preset"},
    {"medium", FIELD_WORD, offsetof(struct zone_def, medium), WORDS("air", "water")},
    {0},
};

#define AT(member) .offset = offsetof(struct portal_def, member)
const struct field portal_fields[] = {
    {"between", .required = true},
    {"position", COORDINATE, .required = true},
    {"size", .unit = UNIT_LENGTH, .max = 1e9},
    {"turn", .unit = UNIT_DEGREES, .min = -360, .max = 360},
    {"open", FIELD_NUMBER, AT(open), .max = 1, .initial = 1},
    {"closed_loss", FIELD_NUMBER, AT(closed_loss), LOSS, .initial = 20},
    {"closed_lowpass", FIELD_NUMBER, AT(closed_lowpass), CUTOFF, .initial = 1000},
    {0},
};
#undef AT
