#!/bin/sh
# Adds the site to the Caddyfile in FOLDER, and undoes that if Caddy rejects it. install.sh runs this.
# Usage: configure-caddy.sh FOLDER [URL]. Without a URL, the site keeps its present one.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
cd "$1"
address=${2:-$(sed -n 's|^\(https://.*\) {$|\1|p' gin-rummy.caddy | head -n 1)}
options='import gin-rummy-options.caddy'
site='import gin-rummy.caddy'

before=$(mktemp -d)
trap 'rm -r "$before"' EXIT
for name in Caddyfile gin-rummy.caddy gin-rummy-options.caddy; do
  if [ -f $name ]; then cp -p $name "$before"; fi
done

sed "s|{\$GIN_SITE_URL:[^}]*}|$address|" "$here/gin-rummy.caddy" >gin-rummy.caddy
cp "$here/gin-rummy-options.caddy" .
# This also matches a commented-out import, which marks options that the owner has merged by hand.
if ! grep -qF "$options" Caddyfile; then
  # Caddy allows one block of global options, and it must come first.
  awk -v options="$options" '
    done || /^[ \t]*(#|$)/ { print; next }
    { done = 1 }
    $1 == "{" { print; print "\t" options; next }
    { print "{\n\t" options "\n}\n"; print }
    END { if (!done) print "{\n\t" options "\n}" }
  ' "$before/Caddyfile" >Caddyfile
fi
grep -qxF "$site" Caddyfile || printf '\n%s\n' "$site" >>Caddyfile

if ! complaint=$(caddy adapt --config Caddyfile 2>&1 >/dev/null); then
  rm gin-rummy.caddy gin-rummy-options.caddy
  cp -p "$before"/* .
  cat >&2 <<END
$complaint
Caddy refused $PWD/Caddyfile with the site added, so it is left as it was.
If it sets "log" or "servers" globally, merge $here/gin-rummy-options.caddy into those,
add the comment "# $options", and install again.
END
  exit 1
fi
