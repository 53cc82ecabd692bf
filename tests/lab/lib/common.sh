# shellcheck shell=bash
# Messages and waiting, for all of the lab's scripts.

export PATH=$PATH:/usr/sbin:/sbin

fail() {
  printf 'lab: %s\n' "$*" >&2
  exit 1
}

step() {
  printf '[%3d s] %s\n' "$SECONDS" "$*" >&2
}

require_root() {
  [ "$(uname -s)" = Linux ] || fail "The lab is made of Linux namespaces. Run it in a Linux virtual machine."
  [ "$(id -u)" = 0 ] || fail "The lab makes namespaces, mounts and cgroups, which takes root. Run it with sudo."
}

# require PROGRAM:DEBIAN_PACKAGE...
require() {
  local pair absent=() packages=()
  for pair in "$@"; do
    if ! command -v "${pair%:*}" >/dev/null; then
      absent+=("${pair%:*}")
      packages+=("${pair##*:}")
    fi
  done
  [ ${#absent[@]} = 0 ] || fail "Missing: ${absent[*]}. On Debian: apt install ${packages[*]}"
}

# The shell holds a signal back until a foreground command ends, but not while it waits for a job.
interruptible() {
  "$@" &
  wait $!
}

# await WHAT COMMAND...: repeats the command until it succeeds. The limit is there to end a failure.
await() {
  local what=$1 deadline=$((SECONDS + 120)) output
  shift
  until output=$("$@" 2>&1); do
    [ "$SECONDS" -lt "$deadline" ] || fail "Gave up waiting for $what. $output"
    sleep 0.2
  done
}
