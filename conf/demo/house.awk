# Writes the script of a walk through the demo's house, as a game would send it.

function say(message) { printf "%.3f %s\n", time, message }

function note(text) { printf "\n# %s\n", text }

# Turns the head towards a bearing, in radians, by the shorter way and at an easy pace.
function turn(bearing,    gap) {
    gap = atan2(sin(bearing - heading), cos(bearing - heading))
    if (gap * gap < 0.0001)
        return
    heading += gap * 5 / updates
    say(sprintf("/listener/0/forward %.2f 0 %.2f", sin(heading), cos(heading)))
}

function walk(to_x, to_y, to_z,    left, bearing) {
    bearing = atan2(to_x - x, to_z - z)
    left = int(sqrt((to_x - x) ^ 2 + (to_y - y) ^ 2 + (to_z - z) ^ 2) / speed * updates) + 1
    for (; left > 0; left--) {
        x += (to_x - x) / left; y += (to_y - y) / left; z += (to_z - z) / left
        time += 1 / updates
        say(sprintf("/listener/0/position %.2f %.2f %.2f", x, y, z))
        turn(bearing)
    }
}

function swing(portal, open, place) {
    if (open)
        say("/post latch position " place)
    say("/portal/" portal "/open " open " 0.8")
    time += 0.8
    if (!open)
        say("/post latch position " place)
}

BEGIN {
    updates = 25; speed = 1.3; x = 22; y = 1.6; z = -5
    door = "22.4 1 0"; hatch = "27 -0.1 5"; window = "28.6 1.5 1.4"

    print "# A walk through the house in house.yaml. Play it with: foleyctl play house.txt"
    say("/listener/0/position " x " " y " " z)
    say("/listener/0/forward 0 0 1")
    say("/portal/door/open 0")
    say("/portal/hatch/open 1")
    say("/play/rain/post/rain")
    say("/post radio as radio position 21 1 5")
    say("/post birds as birds position 24 0 -14")
    say("/emitter/stream/positions 5 0 -9 20 0 -8 33 0 -8 35 0 2 34 0 15")
    say("/emitter/stream/post/stream")

    note("Up the path in the rain, to listen at the door.")
    time += 1; walk(22, 1.6, -0.4)
    say("/listener/0/ear door 12"); time += 2.5
    say("/listener/0/ear_away"); time += 0.5

    note("In, and the door shuts the rain out.")
    swing("door", 1, door); walk(22, 1.6, 1.5); time += 1
    swing("door", 0, door); time += 1

    note("Across the parlour and down the cellar steps.")
    walk(27, 1.6, 3.6); walk(27, -1.4, 5.6); walk(24, -1.4, 4); time += 1
    swing("hatch", 0, hatch); time += 2.5
    swing("hatch", 1, hatch)

    note("Back up, and out.")
    walk(27, -1.4, 5.6); walk(27, 1.6, 3.6); walk(22, 1.6, 1.2)
    swing("door", 1, door); walk(22, 1.6, -4); swing("door", 0, door); time += 0.2

    note("Along the stream, and round to the bay window.")
    walk(22, 1.6, -6); walk(30, 1.6, -6); walk(29.2, 1.6, 0.8)
    swing("window", 1, window); time += 2.5
    swing("window", 0, window); time += 1
    say("/play/radio/fade_out 1")
    say("/play/birds/fade_out 1")
    say("/emitter/stream/stop")
    say("/play/rain/stop"); time += 1.5
    say("/emitter/stream/remove")
    say("/listener/0/remove")
}
