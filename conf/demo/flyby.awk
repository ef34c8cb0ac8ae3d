# Writes flyby.txt: a plane on a straight course, reported as a game would report it.
BEGIN {
    seconds = 8; updates = 30; speed = 55; height = 15; ahead = 20

    print "# A plane passes from left to right, in metres. Play it with: foleyctl play flyby.txt"
    printf "0.000 /emitter/plane/velocity %d 0 0\n", speed
    for (i = 0; i <= seconds * updates; i++) {
        time = i / updates
        x = speed * (time - seconds / 2)
        printf "%.3f /emitter/plane/position %.2f %d %d\n", time, x, height, ahead
        if (i == 0)
            print "0.000 /emitter/plane/post/plane"
    }
    printf "%.3f /emitter/plane/remove\n", seconds
}
