/* The keys under `acoustics`. */
#include "load/schema/field_rows.h"
#include "load/schema/fields.h"
#include "model/model.h"

#define LOSS .unit = UNIT_DB, .max = 96
#define COORDINATE .unit = UNIT_LENGTH, .min = -1e9, .max = 1e9
#define POINT TUPLE_OF(3, &number_form)
#define BOX TUPLE_OF(2, POINT)

const struct field acoustics_fields[] = {
    {"settings", .form = MAP("acoustics_settings", acoustics_settings_fields),
     .help = "Settings of routes, reverbs and environmental plays."},
    {"bus", DEFAULT("master"), .form = &text_form,
     .help = "The bus that the rooms' reverb returns to."},
    {"presets", .form = BY_NAME(MAP("preset", preset_fields)),
     .help = "Reverbs for zones, by name."},
    {"zones", .form = BY_NAME(MAP("zone", zone_fields)),
     .help = "Rooms and other spaces, by name. The zone outside always exists."},
    {"portals", .form = BY_NAME(MAP("portal", portal_fields)),
     .help = "Doors and other openings between zones, by name."},
    {0},
};

#define AT(member) .offset = offsetof(struct acoustics, member)
const struct field acoustics_settings_fields[] = {
    {"max_players", FIELD_WHOLE, AT(max_players), .min = 1, .max = 16384, .initial = 64,
     .help = "With zones, the most real voices of spatial and environmental plays."},
    {"reroute_distance", FIELD_NUMBER, AT(reroute_distance), .unit = UNIT_LENGTH, .max = FIELD_HUGE,
     .initial = 1.0 / 64,
     .help = "How far a source or a listener moves before a route is chosen again."},
    {"path_cache_size", FIELD_WHOLE, AT(cache_size), .max = 16384, .initial = 256,
     .help = "How many routes are kept for reuse."},
    {"path_cache_grid", FIELD_NUMBER, AT(cache_grid), DISTANCE, .initial = 0.5,
     .help = "Routes whose ends lie in the same cells of this size share their portals."},
    {"muffle_rungs_hz", CUTOFF, .form = LIST_OF(&number_form),
     .help = "The cutoffs that a route's snaps to. With [] it is continuous."},
    {"unfiltered_above_hz", FIELD_NUMBER, AT(unfiltered_above), CUTOFF, .initial = 12000,
     .help = "A route that is brighter than this is not filtered."},
    {"ear_at_portal_octaves", FIELD_NUMBER, AT(ear_octaves), .max = 10, .initial = 1,
     .help = "How much brighter a route is to an ear that is pressed to a portal."},
    {"hearing_reference_distance", FIELD_NUMBER, AT(hearing_reference), DISTANCE, .initial = 1,
     .help = "For /hear, loudness falls by 6 dB for each doubling beyond this."},
    {"wall_loss_db", FIELD_NUMBER, AT(wall_loss), LOSS,
     .help = "What the straight line loses where no route exists."},
    {"unheard_loss_db", FIELD_NUMBER, AT(unheard_loss), .unit = UNIT_DB, .min = 1, .max = 200,
     .initial = 40, .help = "A play that loses this much to distance and portals is virtual."},
    {"environmental_reference_distance", FIELD_NUMBER, AT(environmental.reference), DISTANCE,
     .initial = 1,
     .help = "Environmental plays lose 6 dB for each doubling of the depth beyond this."},
    {"max_environmental_openings", FIELD_WHOLE, AT(environmental.openings), .min = 1,
     .max = MAX_OPENINGS, .initial = 4,
     .help = "How many ways out an environmental play is heard through."},
    {"environmental_most_distance_loss_db", FIELD_NUMBER, AT(environmental.most_distance_loss),
     LOSS, .initial = 40, .help = "The most that an environmental play loses to depth."},
    {"environmental_indoor_muffle_db", FIELD_NUMBER, AT(environmental.muffle), LOSS, .initial = 8,
     .help = "A further loss of environmental plays indoors."},
    {"environmental_muffle_depth", FIELD_NUMBER, AT(environmental.muffle_depth), DISTANCE,
     .initial = 2, .help = "The depth at which the indoor muffle is whole."},
    {"environmental_panning_depth", FIELD_NUMBER, AT(environmental.panning_depth), DISTANCE,
     .initial = 4, .help = "The depth at which environmental plays come wholly from the way out."},
    {"environmental_volume_slew_db", FIELD_NUMBER, AT(environmental.slew), .unit = UNIT_DB,
     .min = 0.1, .max = 100000, .initial = 30,
     .help = "The most dB a second by which an environmental play's level changes."},
    {"environmental_glide_speed", FIELD_NUMBER, AT(environmental.glide_speed), .unit = UNIT_SPEED,
     .min = 1e-6, .max = FIELD_HUGE, .initial = 9.375,
     .help = "How fast an environmental play moves to a new opening."},
    {"environmental_panning_blend_seconds", FIELD_NUMBER, AT(environmental.blend_seconds), DURATION,
     .initial = 0.5,
     .help = "The time that an environmental play takes from all round to one side."},
    {"absorption_tilt_db", FIELD_NUMBER, AT(absorption_tilt), .unit = UNIT_DB, .max = 24,
     .initial = 12, .help = "How strongly a preset's absorption colours its reverb."},
    {"floor_margin", FIELD_NUMBER, AT(floor_margin), .unit = UNIT_LENGTH, .max = FIELD_HUGE,
     .initial = 0.1, .help = "A point up to this far below a zone's floor is in that zone."},
    {"reverb_rolloff", FIELD_NUMBER, AT(reverb_rolloff), .max = 1, .initial = 0.5,
     .help = "The share of the distance's dB that a send to a room loses."},
    {"max_reverbs", FIELD_WHOLE, AT(max_reverbs), .min = 1, .max = MAX_REVERBS, .initial = 4,
     .help = "How many zones ring at once."},
    {0},
};
#undef AT

#define AT(member) .offset = offsetof(struct preset_def, member)
const struct field preset_fields[] = {
    {"reverb_wet", FIELD_NUMBER, AT(wet), .max = 4, .help = "The gain of the send to the reverb."},
    {"decay", FIELD_NUMBER, AT(decay), .unit = UNIT_SECONDS, .min = 0.1, .max = 30, .initial = 1.5,
     .help = "The time in which the reverb falls by 60 dB."},
    {"impulse", .form = &text_form,
     .help = "The audio file of a recorded response, in place of the decay."},
    {"absorption_low_freq", FIELD_NUMBER, AT(absorption[BAND_LOW]), .max = 1,
     .help = "How much the room absorbs below 400 Hz."},
    {"absorption_mid_freq", FIELD_NUMBER, AT(absorption[BAND_MID]), .max = 1,
     .help = "How much the room absorbs from 400 to 4000 Hz."},
    {"absorption_high_freq", FIELD_NUMBER, AT(absorption[BAND_HIGH]), .max = 1,
     .help = "How much the room absorbs above 4000 Hz."},
    {0},
};
#undef AT

const struct field zone_fields[] = {
    {"box", COORDINATE, .form = BOX,
     .help = "Two corners, [[x, y, z], [x, y, z]], the lower first."},
    {"boxes", COORDINATE, .form = LIST_OF(BOX), .help = "Several boxes, in place of one."},
    {"floor", COORDINATE, .form = LIST_OF(TUPLE_OF(2, &number_form)),
     .help = "A polygon's corners, [[a, b], ...], in place of boxes."},
    {"height", COORDINATE, .form = TUPLE_OF(2, &number_form),
     .help = "Where a zone with a floor begins and ends on the up axis, [low, high]."},
    {"preset", .form = &text_form, .help = "Its reverb, a name from presets."},
    {"medium", FIELD_WORD, offsetof(struct zone_def, medium), WORDS("air", "water"),
     .help = "What fills it. A portal between air and water passes 500 Hz at most."},
    {0},
};

#define AT(member) .offset = offsetof(struct portal_def, member)
const struct field portal_fields[] = {
    {"between", .required = true, .form = TUPLE_OF(2, &text_form),
     .help = "The two zones that it joins, as in [hall, outside]."},
    {"position", COORDINATE, .required = true, .form = POINT, .help = "Its middle, [x, y, z]."},
    {"size", .unit = UNIT_LENGTH, .max = 1e9, .form = POINT,
     .help = "Its full extent, [x, y, z]. Without one it is a point."},
    {"turn", .unit = UNIT_DEGREES, .min = -360, .max = 360, DEFAULT(0), .form = &number_form,
     .help = "Turns it about the up axis, from forward towards right, in degrees."},
    {"open", FIELD_NUMBER, AT(open), .max = 1, .initial = 1,
     .help = "How far it stands open, until a client moves it."},
    {"closed_loss", FIELD_NUMBER, AT(closed_loss), LOSS, .initial = 20,
     .help = "What it loses when it is shut, in dB."},
    {"closed_lowpass", FIELD_NUMBER, AT(closed_lowpass), CUTOFF, .initial = 1000,
     .help = "Its cutoff when it is shut."},
    {0},
};
#undef AT
