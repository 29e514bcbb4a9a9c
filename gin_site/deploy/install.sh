#!/bin/sh
# Installs or upgrades the site on Debian 12, Ubuntu 24.04 or newer. docs/hosting.md describes it.
set -eu
umask 022
here=$(cd "$(dirname "$0")" && pwd)
settings=/etc/gin-rummy.env
venv=/opt/gin-rummy
usage="Usage, as root: $0 https://gin.example.com [--no-caddy]. To upgrade, give no address."

fail() { echo "$1" >&2; exit 1; }

install_package() {
  dpkg-query --show --showformat='${Status}' "$1" 2>/dev/null | grep -q 'ok installed' && return
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$1"
}

install_code() {
  [ -x /usr/bin/python3 ] || install_package python3
  /usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
    fail "The site needs Python 3.11 or newer, and this machine has $(/usr/bin/python3 --version)."
  install_package python3-venv

  extras=
  if grep -qs '^[[:space:]]*DATABASE_URL=' "$settings"; then extras='[postgres]'; fi
  # Rebuild the virtual environment if it is broken, as it is after an upgrade to a newer Python.
  "$venv/bin/python" -m pip --version >/dev/null 2>&1 || /usr/bin/python3 -m venv --clear "$venv"
  # Without "eager", pip would keep an old Django and miss its security patches.
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
    --upgrade --upgrade-strategy eager "$(cd "$here/../.." && pwd)$extras"
}

install_service() {
  id gin-rummy >/dev/null 2>&1 || useradd --system --user-group --shell /usr/sbin/nologin gin-rummy
  install -d -m 700 -o gin-rummy -g gin-rummy /var/lib/gin-rummy
  install -m 755 "$here/gin-rummy" /usr/local/bin/
  install -m 644 "$here"/*.service "$here"/*.timer /etc/systemd/system/
}

save_address() {
  [ -f "$settings" ] || install -m 600 /dev/null "$settings"
  sed -i '/^GIN_SITE_URL=/d' "$settings"
  echo "GIN_SITE_URL=$address" >>"$settings"
}

configure_caddy() {
  "$here/configure-caddy.sh" /etc/caddy "$@"
  systemctl reload-or-restart caddy
}

start() {
  systemctl daemon-reload
  systemctl enable --quiet gin-rummy.service gin-rummy-daily.timer
  systemctl restart gin-rummy.service gin-rummy-daily.timer
  for _ in $(seq 60); do
    if /usr/bin/python3 -c 'import http.client as h, sys
c = h.HTTPConnection("127.0.0.1", 8000, timeout=5); c.request("GET", "/healthz")
sys.exit(c.getresponse().status != 200)' 2>/dev/null; then
      echo "The site is up, for $(sed -n 's/^GIN_SITE_URL=//p' "$settings")"
      return
    fi
    sleep 1
  done
  fail "The site has not answered yet. To see why: journalctl -u gin-rummy"
}

[ "$(id -u)" = 0 ] || fail "$usage"
[ $# -gt 0 ] || [ -f "$settings" ] || fail "$usage"
[ "${2:---no-caddy}" = --no-caddy ] || fail "$usage"
if [ $# -gt 0 ]; then
  address=${1%/}
  echo "$address" | grep -Eqx 'https://[A-Za-z0-9.-]+(:[0-9]+)?' ||
    fail "'$1' is not an https address with no path. $usage"
fi

install_code
install_service
if [ $# -gt 0 ]; then save_address; fi
start
if [ $# = 1 ]; then
  command -v caddy >/dev/null || install_package caddy
  configure_caddy "$address"
elif [ $# = 0 ] && [ -f /etc/caddy/gin-rummy.caddy ]; then
  configure_caddy
fi
