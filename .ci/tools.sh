# Every part starts here. Each function installs something that a part needs, if it is missing.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Arguments are PROGRAM:DEBIAN_PACKAGES. Without a program, its tests skip and say why.
need_programs() {
  local missing=() each
  for each in "$@"; do
    PATH="$PATH:/usr/sbin" command -v "${each%%:*}" >/dev/null || missing+=(${each#*:})
  done
  if [ ${#missing[@]} != 0 ] && command -v apt-get >/dev/null; then
    install_without_services "${missing[@]}" >/dev/null || echo "Could not install ${missing[*]}."
  fi
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi
}

# Debian starts a server as it installs it, and at every boot. The tests start their own nginx.
install_without_services() {
  local stubs status=0
  stubs=$(mktemp -d)
  ln -s /bin/true "$stubs/invoke-rc.d"
  ln -s /bin/true "$stubs/deb-systemd-invoke"
  as_root apt-get update -qq &&
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
      -o DPkg::Path="$stubs:/usr/sbin:/usr/bin:/sbin:/bin" "$@" || status=$?
  rm -r "$stubs"
  if [ $status = 0 ] && [[ " $* " = *" nginx-light "* ]]; then
    as_root /usr/sbin/update-rc.d nginx disable
  fi
  return $status
}

need_node_modules() {
  need_programs npm:npm
  (cd .ci && npm install --silent --no-package-lock)
}

need_test_programs() {
  need_programs "dot:graphviz fonts-dejavu-core" "chromium:chromium fonts-dejavu-core" \
    WebKitWebDriver:webkit2gtk-driver Xvfb:xvfb nginx:nginx-light
  need_node_modules
}

need_extras() {
  [ -x .venv/bin/python ] || python3 -m venv .venv
  .venv/bin/pip install -q --disable-pip-version-check -e ".[$1]"
}
