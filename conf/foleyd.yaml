# The daemon's configuration. Copy it to ~/.config/foleyd/foleyd.yaml and take the # from the lines
# that you want. The keys are the options of foleyd(1), and the command line wins over them.
# A path runs from this file's folder, or from your home folder if it begins with ~/.

# A project file or a folder of sounds. Without one, the demo plays.
#project: ~/game/sounds

# Do not reload when the project's files change.
#no-watch: true

# Skip a sound file that is missing or unreadable, with a warning.
#missing: warn

# Where mixes are saved, if not in `profiles` beside the project.
#profiles: ~/game/mixes

# Libraries that add generators and kinds of control.
#plugin: [plugins/tide.so]

# Part of a name from `foleyd devices`, or null for a silent clock.
#device: pulse

# Seconds unused after which the output is closed until the next packet, or off.
#rest: 30

#rate: 48000
#block: 256
#channels: 2
#channel-order: auto
#isa: best

# Start with binaural output, and use a head of your own for it.
#headphones: true
#hrtf: ~/heads/mine.sofa

# The UDP port for OSC, and the TCP port for the console and OSCQuery, or off.
#port: 17770
#http: 17770

# A port for OSC over TCP, which loses nothing and takes packets of 16 MiB.
#tcp: 17771

# Only this machine can reach the daemon unless you set both `listen` and `allow`.
# Allowed hosts may play and mix; trusted ones may also define, reload, save and quit.
#listen: [0.0.0.0, "::"]
#allow: [192.168.1.0/24]
#trust: [192.168.1.20]

# Control surfaces to keep up to date: HOST:PORT, and perhaps a pattern.
#feedback: ["192.168.1.30:9000"]

# Fix the random choices.
#seed: 1

# The sound, and a script that renders the same sound. An earlier take is kept as take.1.wav.
#record: take.wav
#capture: take.txt
