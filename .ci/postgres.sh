# shellcheck shell=bash
# Source this to start a throwaway PostgreSQL on a free loopback port.
# It sets POSTGRES_URL, whose role may create databases, and defines stop_postgres.

_postgres_programs() {
  find /usr/lib/postgresql -path '*/bin/initdb' -printf '%h\n' 2>/dev/null | sort -V | tail -n 1 || true
}

# PostgreSQL refuses to run as root.
_as_postgres() {
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi
}

_start_postgres() {
  if [ -z "$(_postgres_programs)" ]; then
    local elevate=env
    [ "$(id -u)" = 0 ] || elevate=sudo
    $elevate apt-get update -qq || return
    $elevate env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq postgresql >/dev/null || return
  fi
  _POSTGRES_BIN=$(_postgres_programs)
  # Under /tmp, because TMPDIR may be closed to the postgres user.
  _POSTGRES_DIR=$(mktemp -d /tmp/armybuilder-postgres.XXXXXX) || return
  local password port
  password=$(python3 -c 'import secrets; print(secrets.token_hex(16))') || return
  port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])') || return
  echo "$password" >"$_POSTGRES_DIR/password"
  [ "$(id -u)" != 0 ] || chown -R postgres "$_POSTGRES_DIR" || return
  _as_postgres "$_POSTGRES_BIN/initdb" --pgdata "$_POSTGRES_DIR/data" --username armybuilder --auth scram-sha-256 \
    --pwfile "$_POSTGRES_DIR/password" --encoding UTF8 --locale C.UTF-8 --no-sync >/dev/null || return
  # The tests kill the site, never the machine, so nothing need reach the disk.
  _as_postgres "$_POSTGRES_BIN/pg_ctl" start --silent --wait --pgdata "$_POSTGRES_DIR/data" --log "$_POSTGRES_DIR/log" \
    --options "-h 127.0.0.1 -p $port -c unix_socket_directories='' -c fsync=off" || {
    cat "$_POSTGRES_DIR/log" >&2
    return 1
  }
  export POSTGRES_URL="postgres://armybuilder:$password@127.0.0.1:$port/postgres"
}

stop_postgres() {
  [ -n "${_POSTGRES_DIR:-}" ] || return 0
  _as_postgres "$_POSTGRES_BIN/pg_ctl" stop --silent --mode immediate --pgdata "$_POSTGRES_DIR/data" || true
  rm -rf "$_POSTGRES_DIR"
  unset _POSTGRES_DIR POSTGRES_URL
}

_start_postgres
