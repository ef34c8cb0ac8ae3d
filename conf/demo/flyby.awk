# Writes the script of a plane on a straight course, from the time `start`, as a game would send it.
BEGIN {
    seconds = 8; updates = 30; speed = 55; height = 15; ahead = 20

    print "# A plane passes from left to right, in metres. Its velocity gives the Doppler shift."
    printf "%.3f /emitter/plane/velocity %d 0 0\n", start, speed
    for (i = 0; i <= seconds * updates; i++) {
        time = i / updates
        x = speed * (time - seconds / 2)
        printf "%.3f /emitter/plane/position %.2f %d %d\n", start + time, x, height, ahead
        if (i == 0)
            printf "%.3f /emitter/plane/post/plane\n", start
    }
    printf "%.3f /emitter/plane/remove\n", start + seconds
}
