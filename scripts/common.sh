# shellcheck shell=bash
# The scripts share these functions, which find and install packages and set up a build folder.
# Nothing here changes the caller's directory, reads its input or writes to its standard output.

set -euo pipefail

top=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$top/build
cores=$(getconf _NPROCESSORS_ONLN)
apt_was_used=false
required_packages=(gcc libc6-dev make autoconf automake pkg-config
    liblo-dev portaudio19-dev libasound2-dev libsndfile1-dev libuv1-dev libyaml-dev libinih-dev
    libutf8proc-dev libebur128-dev zlib1g-dev libsystemd-dev libmysofa-dev libkissfft-dev
    libogg-dev libvorbis-dev libopus-dev libopusfile-dev libmpg123-dev libflac-dev)
console_packages=(libwebsockets-dev libwebsockets-evlib-uv libjansson-dev)
# shellcheck disable=SC2034 # The scripts that source this file use the variable.
build_packages=("${required_packages[@]}" "${console_packages[@]}")

say() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
    say "$@"
    exit 1
}

# Runs a command, and shows what it printed only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return
    printf '%s\n' "$output" >&2
    return 1
}

# Packages

has_program() {
    command -v "$1" >/dev/null
}

has_apt() {
    has_program apt-get && has_program dpkg-query
}

dpkg_has() {
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$1" 2>/dev/null) =~ (^| )installed ]]
}

# Succeeds if what a Debian package provides is present, however it was installed.
has_package() {
    case $1 in
    gcc) has_program gcc || has_program cc ;;
    libc6-dev | libclang-rt-dev | libwebsockets-evlib-uv) ! has_apt || dpkg_has "$1" ;;
    libasound2-plugins | libc6-dev-arm64-cross | minetest-data) has_apt && dpkg_has "$1" ;;
    libasound2-dev) pkg-config --exists alsa ;;
    libcmocka-dev) pkg-config --exists cmocka ;;
    libebur128-dev) pkg-config --exists libebur128 ;;
    libexpat1-dev) pkg-config --exists expat ;;
    libflac-dev) pkg-config --exists flac ;;
    libinih-dev) pkg-config --exists inih ;;
    libjansson-dev) pkg-config --exists jansson ;;
    libkissfft-dev) pkg-config --exists kissfft-float ;;
    liblo-dev) pkg-config --exists liblo ;;
    libmpg123-dev) pkg-config --exists libmpg123 ;;
    libmysofa-dev) pkg-config --exists libmysofa ;;
    libogg-dev) pkg-config --exists ogg ;;
    libopenal-dev) pkg-config --exists openal ;;
    libopus-dev) pkg-config --exists opus ;;
    libopusfile-dev) pkg-config --exists opusfile ;;
    libsndfile1-dev) pkg-config --exists sndfile ;;
    libsystemd-dev) pkg-config --exists libsystemd ;;
    libutf8proc-dev) pkg-config --exists libutf8proc ;;
    libuv1-dev) pkg-config --exists libuv ;;
    libvorbis-dev) pkg-config --exists vorbisfile ;;
    libwebsockets-dev) pkg-config --exists libwebsockets ;;
    libyaml-dev) pkg-config --exists yaml-0.1 ;;
    portaudio19-dev) pkg-config --exists portaudio-2.0 ;;
    zlib1g-dev) pkg-config --exists zlib ;;
    gcc-aarch64-linux-gnu) has_program aarch64-linux-gnu-gcc ;;
    groff-base) has_program groff ;;
    iproute2) PATH=$PATH:/usr/sbin:/sbin has_program ip ;;
    jackd2) has_program jackd ;;
    liblo-tools) has_program oscsend ;;
    nodejs) has_program node ;;
    opus-tools) has_program opusenc ;;
    puredata-core) has_program pd ;;
    pulseaudio-utils) has_program parec ;;
    python3-*) /usr/bin/python3 -c "import ${1#python3-}" ;;
    qemu-user) has_program qemu-aarch64 ;;
    supercollider-server) has_program scsynth ;;
    systemd) has_program systemd-analyze ;;
    util-linux) has_program setarch ;;
    vorbis-tools) has_program oggenc ;;
    *) has_program "$1" ;;
    esac 2>/dev/null
}

apt_get() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=120 "$@")
    [[ $(id -u) == 0 ]] || command=(sudo "${command[@]}")
    quietly "${command[@]}"
}

can_install() {
    has_apt && { [[ $(id -u) == 0 ]] || has_program sudo; }
}

refresh_package_lists() {
    ! $apt_was_used || return 0
    apt_was_used=true
    apt_get update || say "could not refresh every package list"
}

# Installs packages, but fails rather than remove anything, such as a desktop's sound server.
install_packages() {
    say "installing $* with apt-get"
    refresh_package_lists
    apt_get install --no-install-recommends --no-remove --no-upgrade "$@"
}

# The headers of JACK 1 and JACK 2 each evict the other's library, so this names the ones that fit.
jack_headers() {
    if dpkg_has libjack0; then echo libjack-dev; else echo libjack-jackd2-dev; fi
}

# Installs the packages that are missing, or stops.
need() {
    local package missing=()
    for package; do
        has_package "$package" || missing+=("$package")
    done
    [[ ${#missing[@]} != 0 ]] || return 0
    can_install || die "please install these (by their Debian names) and try again: ${missing[*]}"
    [[ ${missing[*]} != *portaudio19-dev* ]] || missing+=("$(jack_headers)")
    install_packages "${missing[@]}" || die "could not install ${missing[*]}"
}

# Installs the packages that are missing one by one, and does without those that it cannot have.
want() {
    local package
    has_apt || return 0
    for package; do
        has_package "$package" || { can_install && install_packages "$package"; } ||
            say "carrying on without $package; nothing was removed"
    done
}

# Building

run_configure() (
    cd -- "$build" || exit
    # Automake refuses a source path with spaces, which the relative one never has.
    if [[ .. -ef $top ]]; then ../configure "$@"; else "$top/configure" "$@"; fi
)

# Usage: configure FOLDER [ARGUMENT...]
# Configures the folder, unless it is configured already and no different arguments are given.
# From then on the makefile keeps itself up to date.
configure() {
    local build=$1 record=$1/configure.arguments
    shift
    if [[ ! -f $top/configure || ! -f $top/Makefile.in || ! -f $top/build-aux/install-sh ]]; then
        say "running autoreconf"
        (cd -- "$top" && quietly autoreconf --install) || die "autoreconf failed"
    fi
    if [[ -f $build/Makefile ]]; then
        [[ $# != 0 && $* != "$(cat -- "$record" 2>/dev/null)" ]] || return 0
        quietly make -C "$build" clean || die "could not clean $build"
    fi
    say "configuring $build"
    mkdir -p -- "$build"
    quietly run_configure "$@" || die "configure failed; see $build/config.log"
    printf '%s\n' "$*" >"$record"
}

# Usage: compile FOLDER TARGET...
compile() {
    quietly make -j "$cores" -C "$@" || die "the build failed"
}

# Installs the tests' npm packages in the build folder, unless the same ones are there.
install_node_modules() {
    local lock=$top/tests/package-lock.json record=$build/node_modules/.installed
    ! cmp -s -- "$lock" "$record" || return 0
    say "installing the packages of tests/package.json with npm"
    mkdir -p -- "$build" && cp -- "$top/tests/package.json" "$lock" "$build" &&
        (cd -- "$build" && quietly npm ci --ignore-scripts --no-audit --no-fund) &&
        cp -- "$lock" "$record"
}

# Prints the value of one of the makefile's variables.
make_variable() {
    echo "print-variable: ; @echo \$($1)" |
        make -s --no-print-directory -C "$build" -f Makefile -f - print-variable
}

# Sets `selection` to the arguments with which make builds and runs only the tests that match.
select_tests() {
    local programs
    programs=$(make_variable check_PROGRAMS | tr ' ' '\n' | grep -E -- "$1" | tr '\n' ' ') ||
        die "no test matches $1"
    # shellcheck disable=SC2034 # The scripts that source this file use the variable.
    selection=("check_PROGRAMS=$programs" "TESTS=$programs")
}
