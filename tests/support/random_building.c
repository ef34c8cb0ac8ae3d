#include "support/random_building.h"

#define HEIGHT 3.0f

static void add_door(struct building *building, struct random *random,
                     struct building_options options, int axis, int wall, int row)
{
    const float *along = building->walls[!axis];
    int side = building->side, step = axis ? side : 1,
        beyond = wall * step + row * (side + 1 - step);
    float width = (float)random_between(random, options.door_width / 2, options.door_width);
    float depth = (float)random_between(random, 0, options.door_depth);
    width = MIN(width, along[row + 1] - along[row]);
    float place = (float)random_between(random, along[row] + width / 2, along[row + 1] - width / 2);
    float across = building->walls[axis][wall];
    struct building_door door = {
        {wall > 0 ? beyond - step : OUT_OF_DOORS, wall < side ? beyond : OUT_OF_DOORS},
        {axis ? place : across, 1, axis ? across : place}};
    const char *names[2];
    for (int i = 0; i < 2; i++)
        names[i] = door.rooms[i] == OUT_OF_DOORS ? "outside" : textf("r%d", door.rooms[i]);
    bool is_closed = random_unit(random) < options.closed_share;
    double loss = random_between(random, 1, 15);
    buffer_printf(
        &building->yaml,
        "    d%d: {between: [%s, %s], position: [%.9g, 1, %.9g], size: [%g, %d, %g], open: %d, "
        "closed_loss: %g}\n",
        building->door_count, names[0], names[1], door.middle.x, door.middle.z,
        axis ? width : depth, width > 0 ? 2 : 0, axis ? depth : width, !is_closed, loss);
    building->doors[building->door_count++] = door;
}

/* The walls across the first row and along every column have doors, so no room is cut off. */
static void add_doors(struct building *building, struct random *random,
                      struct building_options options)
{
    for (int axis = 0; axis < 2; axis++) {
        for (int wall = 0; wall <= building->side; wall++) {
            for (int row = 0; row < building->side; row++) {
                bool is_outer = wall == 0 || wall == building->side;
                bool is_needed = axis == 0 ? row == 0 : !is_outer;
                if (is_needed || random_unit(random) < (is_outer ? 0.2 : 0.6))
                    add_door(building, random, options, axis, wall, row);
                if (random_unit(random) < 0.1)
                    add_door(building, random, options, axis, wall, row);
            }
        }
    }
}

const struct building *building_generate(struct random *random, struct building_options options)
{
    static struct building building;
    int side = building.side = options.side;
    building.door_count = 0;
    building.yaml.length = 0;
    for (int axis = 0; axis < 2; axis++) {
        for (int i = 0; i < side; i++)
            building.walls[axis][i + 1] =
                building.walls[axis][i] + 3 + (float)random_below(random, 5);
    }
    buffer_printf(&building.yaml, "  zones:\n");
    for (int room = 0; room < side * side; room++) {
        const float *x = &building.walls[0][room % side], *z = &building.walls[1][room / side];
        buffer_printf(&building.yaml, "    r%d: {box: [[%g, 0, %g], [%g, %g, %g]]}\n", room, x[0],
                      z[0], x[1], HEIGHT, z[1]);
    }
    buffer_printf(&building.yaml, "  portals:\n");
    add_doors(&building, random, options);
    return &building;
}

struct vec3 building_point(const struct building *building, struct random *random, int room)
{
    const float *x = &building->walls[0][room % building->side];
    const float *z = &building->walls[1][room / building->side];
    struct vec3 point;
    point.x = (float)random_between(random, x[0] + 0.3, x[1] - 0.3);
    point.y = (float)random_between(random, 0.3, HEIGHT - 0.3);
    point.z = (float)random_between(random, z[0] + 0.3, z[1] - 0.3);
    return point;
}
