#!/usr/bin/env bash
# Usage: check-bundle.sh BUNDLE BUILD
# Plays the demo from a copy of a bundle, at a path with spaces. Where namespaces are allowed, that
# is in a root that has only the C library and ALSA. Elsewhere it checks the loaded libraries.
set -euo pipefail

build=$(realpath -- "$2")
root=$(realpath -- "$(mktemp -d)")
game="$root/My Game"
child=''
trap '[[ -z $child ]] || kill "$child"; rm -rf -- "$root"' EXIT
mkdir "$game"
cp -R -- "$1" "$game/audio engine"
cp -R -L -- "$build/demo" "$game/sounds"
cd -- "$game"
foleyd='audio engine/foleyd'
export PATH=$PATH:/usr/sbin:/sbin HOME=$game ALSA_CONFIG_PATH=alsa.conf JACK_DEFAULT_SERVER=unused \
    DBUS_SYSTEM_BUS_ADDRESS=unix:path=/nowhere

fail() {
    echo "the bundle is broken: $*" >&2
    cat log >&2
    exit 1
}

# Prints the paths of a file's libraries.
libraries_of() {
    ldd "$1" | grep -o '/[^ ]*'
}

system_library() {
    libraries_of "$build/foleyd" | grep -F "/$1" || true
}

furnish_root() {
    local name
    for name in libasound.so libpthread.so libdl.so librt.so; do
        system_library $name
    done | while read -r library; do
        { echo "$library" && libraries_of "$library"; } | xargs cp -L --parents -t "$root"
    done
    mkdir "$root/proc" "$root/dev"
}

# shellcheck disable=SC2016 # The inner shell expands these.
enter_root=(unshare --map-root-user --mount sh -ec
    'mount --rbind /proc "$0/proc"; mount --rbind /dev "$0/dev"
    exec unshare -R "$0" -w "/My Game" "$@"'
    "$root")

check_licences() {
    local file licence
    for file in 'audio engine'/{lib/*,default.sofa}; do
        [[ $file != *-or-stub.so ]] || continue
        licence=$(awk -v file="${file#*/}" '$1 == file { print $2 }' 'audio engine/CREDITS.txt')
        [[ -f "audio engine/$licence" ]] || fail "$file has no licence"
    done
    grep -q 'Bill Gardner and Keith Martin' 'audio engine/CREDITS.txt' ||
        fail "the head has no credit"
    [[ -s 'audio engine/licenses/LGPL-2.1.txt' ]] || fail "the LGPL is missing"
}

check_render() {
    local render=(render sounds sounds/orbit.txt --headphones --seconds 3)
    "$build/foleyd" "${render[@]}" -o wanted.wav >log 2>&1 || fail "the build cannot render"
    "${launcher[@]}" "./$foleyd" "${render[@]}" -o got.wav >log 2>&1 || fail "it cannot render"
    cmp wanted.wav got.wav || fail "on headphones it does not sound as the build does"
}

# PortAudio must call the functions of src/output/device/alsa_hooks.c, and not ALSA's own.
check_hooks() {
    local hook
    LD_BIND_NOW=1 LD_DEBUG=bindings "${launcher[@]}" "./$foleyd" --version >/dev/null 2>loader.log
    for hook in avail_update poll_descriptors poll_descriptors_revents; do
        grep -q "libportaudio.* to [^ ]*audio engine/foleyd .*\`snd_pcm_$hook'" loader.log ||
            fail "snd_pcm_$hook is not intercepted"
    done
}

# Whatever comes from outside the bundle must be ALSA, an optional library, or needed by those.
check_loaded_libraries() {
    local name library strays
    strays=$(comm -23 <(grep -vF "$game" "/proc/$child/maps" | grep -o '/.*\.so.*' | sort -u) <(
        for name in lib{asound,pthread,dl,rt,jack,systemd,websockets}.so; do
            for library in $(system_library "$name"); do
                { echo "$library" && libraries_of "$library"; } | xargs realpath
            done
        done | sort -u
    ))
    [[ -z $strays ]] || fail "it takes these from the system: $strays"
}

# Reads half a second of what reaches ALSA, which is stereo floats.
is_sounding() {
    timeout 60 head -c 192000 <&"$sound" | od -A n -v -t f4 |
        awk '$1 > 0.01 && $1 <= 1 { is_loud = 1 } END { exit !is_loud }'
}

check_child() {
    local word port tries=0 status=0
    mkfifo input output sound
    echo 'pcm.!default { type file; slave.pcm { type null }; file "sound"; format "raw" }' \
        >alsa.conf
    exec {sound}<>sound
    "${launcher[@]}" "./$foleyd" sounds --child <input >output 2>log &
    child=$!
    exec {input}>input
    if ! read -r -t 120 word port <output || [[ $word != port ]]; then fail "it prints no port"; fi
    ! is_sounding || fail "it sounds before anything is posted"
    printf '/post/engine\0\0\0\0,\0\0\0' >"/dev/udp/127.0.0.1/$port"
    until is_sounding; do
        ((++tries < 100)) || fail "the demo is silent"
    done
    $has_root || check_loaded_libraries
    exec {input}>&-
    wait "$child" || status=$?
    child=''
    ((status == 0)) || fail "it ends with status $status"
}

: >log
furnish_root
has_root=true launcher=("${enter_root[@]}")
if ! "${enter_root[@]}" "$(system_library ld-linux)" --version >/dev/null 2>&1; then
    echo "Namespaces cannot be made here, so the loaded libraries are checked instead."
    has_root=false launcher=(env)
fi
check_licences
check_render
check_hooks
check_child
echo "The bundle works."
