#!/usr/bin/env bash
# Usage: check.sh PREFIX
# Uses an installed foleyd as its user would, from a folder that holds nothing of the project.

set -euo pipefail

prefix=$1
folder=$(mktemp -d)
daemon=''
trap '[[ -z $daemon ]] || kill "$daemon"; rm -rf -- "$folder"' EXIT
cd -- "$folder"
export HOME=$folder XDG_CONFIG_HOME=$folder PATH=$prefix/bin:$PATH

fail() {
    echo "the installation in $prefix is broken: $*" >&2
    cat log >&2
    exit 1
}

eventually() {
    for _ in {1..300}; do
        if "$@"; then return 0; fi
        sleep 0.1
    done
    return 1
}

has_settled() {
    grep -q -e 'To make a sound' -e error log
}

# Tries other ports if one is taken. They lie above those that tests/support/ports.c reserves, and
# below those that the system hands out by itself.
start_daemon() {
    for port in $(shuf -i 30000-32767 -n 5); do
        : >log
        foleyd --port "$port" --device null 2>>log &
        eventually has_settled || break
        grep -q 'in use' log || { daemon=$! && return; }
    done
    fail "the daemon does not start"
}

is_sounding() {
    foleyctl --port "$port" /bus/master/meter | awk '{ exit !($2 > -60) }'
}

# The body of an HTTP reply.
fetch() {
    exec 3<>"/dev/tcp/127.0.0.1/$port"
    printf 'GET %s HTTP/1.1\r\nHost: 127.0.0.1:%s\r\nConnection: close\r\n\r\n' "$1" "$port" >&3
    sed '1,/^\r$/d' <&3
}

# The page, and each file that it or its scripts name.
check_console() {
    local queue=(index.html) file name
    local -A seen
    while file=${queue[0]-} && [[ -n $file ]]; do
        queue=("${queue[@]:1}")
        [[ -z ${seen[$file]-} ]] || continue
        seen[$file]=1
        fetch "/console/$file" >body
        cmp body "$prefix/share/foleyd/console/$file" || fail "the console's $file is not served"
        while read -r name; do
            queue+=("$(realpath -m --relative-to=. "$(dirname "$file")/$name")")
        done < <(grep -oE "(href=|src=|from |^import )[\"'][a-z./]+\.(js|css|svg)" body | sed "s/.*[\"']//")
    done
    ((${#seen[@]} > 10)) || fail "the console's page names too few files"
}

check_links() {
    local guide link
    for guide in "$prefix"/share/doc/foleyd/{README.md,docs/*.md}; do
        while read -r link; do
            [[ -e ${guide%/*}/$link ]] || fail "${guide##*/} has a dead link to $link"
        done < <(grep -oE ']\([^):#]+[)#]' "$guide" | sed 's/^..//; s/.$//')
    done
}

: >log
for file in man/man1/foleyd.1 man/man1/foleyctl.1 man/man5/foley.yaml.5 man/man7/foleyd-osc.7 \
    bash-completion/completions/foleyd zsh/site-functions/_foleyd doc/foleyd/examples/foleyd.yaml \
    doc/foleyd/README.md doc/foleyd/docs/recipes.md; do
    [[ -s $prefix/share/$file ]] || fail "share/$file is missing"
done
check_links
foleyd schema | cmp - "$prefix/share/foleyd/foley.schema.json" ||
    fail "the installed schema is not the program's"
unit=$prefix/share/systemd/user/foleyd.service
[[ ! -f $unit ]] || grep -qxF "ExecStart=\"$prefix/bin/foleyd\"" "$unit" ||
    fail "the unit starts another program"

start_daemon
foleyctl --port "$port" /post/engine || fail "the demo has no engine"
eventually is_sounding || fail "the demo is silent"
if grep -q 'the console is at' log; then check_console; fi
foleyctl --port "$port" /quit
ended=$daemon daemon=''
wait "$ended" || fail "the daemon ended badly"
echo "The installation in $prefix works."
