#!/bin/sh
# Installs or upgrades the site on Debian 12, Ubuntu 24.04 or newer. docs/hosting.md describes it.
set -eu
umask 022
here=$(cd "$(dirname "$0")" && pwd)
settings=/etc/gin-rummy.env
usage="Usage, as root: $0 https://gin.example.com [--no-caddy]. To upgrade, give no address."

fail() { echo "$1" >&2; exit 1; }
[ "$(id -u)" = 0 ] || fail "$usage"
[ $# -gt 0 ] || [ -f "$settings" ] || fail "$usage"
[ "${2:---no-caddy}" = --no-caddy ] || fail "$usage"
if [ $# -gt 0 ]; then
  address=${1%/}
  echo "$address" | grep -Eqx 'https://[A-Za-z0-9.-]+(:[0-9]+)?' ||
    fail "'$1' is not an https address with no path. $usage"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq python3-venv
fi

[ -x /opt/gin-rummy/bin/pip ] || /usr/bin/python3 -m venv /opt/gin-rummy
/opt/gin-rummy/bin/pip install --quiet --disable-pip-version-check "$here/../.."
id gin-rummy >/dev/null 2>&1 || useradd --system --user-group --shell /usr/sbin/nologin gin-rummy
install -d -m 700 -o gin-rummy -g gin-rummy /var/lib/gin-rummy
install -m 755 "$here/gin-rummy" /usr/local/bin/
install -m 644 "$here"/*.service "$here"/*.timer /etc/systemd/system/

if [ $# -gt 0 ]; then
  [ -f "$settings" ] || install -m 600 /dev/null "$settings"
  sed -i '/^GIN_SITE_URL=/d' "$settings"
  echo "GIN_SITE_URL=$address" >>"$settings"
fi

if [ $# = 1 ]; then
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq caddy
  sed "s|https://gin.example.com|$address|" "$here/Caddyfile" >/etc/caddy/gin-rummy.caddy
  line='import gin-rummy.caddy'
  grep -qxF "$line" /etc/caddy/Caddyfile || printf '\n%s\n' "$line" >>/etc/caddy/Caddyfile
  systemctl reload-or-restart caddy
fi

systemctl daemon-reload
systemctl enable --quiet gin-rummy.service gin-rummy-daily.timer
systemctl restart gin-rummy.service gin-rummy-daily.timer

for _ in $(seq 60); do
  if /usr/bin/python3 -c 'import http.client as h, sys
c = h.HTTPConnection("127.0.0.1", 8000, timeout=5); c.request("GET", "/healthz")
sys.exit(c.getresponse().status != 200)' 2>/dev/null; then
    echo "The site is up, for $(sed -n 's/^GIN_SITE_URL=//p' "$settings")"
    exit
  fi
  sleep 1
done
fail "The site has not answered yet. To see why: journalctl -u gin-rummy"
