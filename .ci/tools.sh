# Every part starts here. Each function installs something that a part needs, if it is missing.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Arguments are PROGRAM:DEBIAN_PACKAGES. Without a program, its tests skip and say why.
need_programs() {
  local missing=() each as_root
  for each in "$@"; do
    PATH="$PATH:/usr/sbin" command -v "${each%%:*}" >/dev/null || missing+=(${each#*:})
  done
  if [ ${#missing[@]} != 0 ] && command -v apt-get >/dev/null; then
    as_root=$([ "$(id -u)" = 0 ] || echo "sudo -n")
    { $as_root apt-get update -qq && $as_root apt-get install -y -qq "${missing[@]}"; } >/dev/null ||
      echo "Could not install ${missing[*]}."
  fi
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
