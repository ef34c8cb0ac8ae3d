# Writes the script of a plane that circles the listener and then flies over, for headphones.
function place(time, x, y, z) {
    printf "%.3f /emitter/plane/position %.2f %.2f %.2f\n", time, x, y, z
}

BEGIN {
    updates = 60; radius = 12; lap = 8; pass = 6; height = 5; pi = atan2(0, -1)

    print "# Put on headphones. A plane starts ahead, and circles once to the right."
    print "0 /headphones 1"
    for (i = 0; i < lap * updates; i++) {
        angle = 2 * pi * i / (lap * updates)
        place(i / updates, radius * sin(angle), 0, radius * cos(angle))
        if (i == 0)
            print "0 /emitter/plane/post/plane"
    }
    print "# It climbs, passes overhead, and comes down behind."
    for (i = 0; i <= pass * updates; i++) {
        angle = pi * i / (pass * updates)
        place(lap + i / updates, 0, height * sin(angle), radius * cos(angle))
    }
    printf "%.3f /emitter/plane/remove\n", lap + pass
}
