#!/bin/sh
# Installs those of the named system packages that are missing, saying so first.
# Where it cannot, it prints the one command to run.
set -eu
python=${PYTHON:-python3}

has() { command -v "$1" > /dev/null 2>&1; }
has_library() { PATH="$PATH:/sbin:/usr/sbin" ldconfig -p 2> /dev/null | grep -q "$1"; }
on_mac() { [ "$(uname)" = Darwin ]; }

present() {
    case $1 in
        python) "$python" -c 'import ensurepip' 2> /dev/null ;;
        pango) if on_mac; then has pango-view; else has_library libpangoft2-1.0 && has_library libharfbuzz-subset; fi ;;
        fonts) on_mac || { [ -d /usr/share/fonts/truetype/dejavu ] && [ -d /usr/share/fonts/truetype/droid ]; } ;;
        git) has git ;;
        npm) has npm ;;
        poppler) has pdftotext ;;
        mupdf) has mutool ;;
        ghostscript) has gs ;;
        chromium) has chromium || has chromium-browser || has google-chrome ;;
        firefox) has firefox-esr || has firefox || [ -d /Applications/Firefox.app ] ;;
        verapdf) has verapdf || [ -x .tools/verapdf/bin/verapdf ] ;;
    esac
}

packages() {
    if on_mac; then
        case $1 in pango) echo weasyprint ;; npm) echo node ;; *) echo "$1" ;; esac
    else
        case $1 in
            python) echo python3-venv ;;
            pango) echo libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 ;;
            fonts) echo fonts-dejavu-core fonts-droid-fallback ;;
            poppler) echo poppler-utils ;;
            mupdf) echo mupdf-tools ;;
            chromium) if grep -qs '^ID=ubuntu' /etc/os-release; then echo chromium-browser; else echo chromium; fi ;;
            firefox) if grep -qs '^ID=ubuntu' /etc/os-release; then echo firefox; else echo firefox-esr; fi ;;
            *) echo "$1" ;;
        esac
    fi
}

give_up() {
    printf 'This cannot be installed for you. Run this, then make again:\n\n    %s\n\n' "$1" >&2
    exit 1
}

install_verapdf() {
    # Debian and Ubuntu have no package for it.
    for conda in micromamba mamba conda; do
        if has $conda; then
            echo "Installing veraPDF from conda-forge into .tools/verapdf"
            $conda create --quiet --yes --prefix "$PWD/.tools/verapdf" --override-channels --channel conda-forge verapdf
            return
        fi
    done
    give_up "micromamba create --prefix $PWD/.tools/verapdf --channel conda-forge verapdf"
}

if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "rulepress needs Python 3.11 or newer. Name one like this: make PYTHON=python3.12" >&2
    exit 1
fi

missing=
for need in "$@"; do
    if present "$need"; then continue; fi
    if [ "$need" = verapdf ] && ! on_mac; then install_verapdf; else missing="$missing $(packages "$need")"; fi
done
[ -n "$missing" ] || exit 0

if on_mac; then
    has brew || give_up "brew install$missing"
    echo "Installing with Homebrew:$missing"
    brew install $missing || give_up "brew install$missing"
else
    by_hand="sudo apt-get install$missing"
    sudo=
    if [ "$(id -u)" != 0 ]; then sudo=sudo; has sudo || give_up "$by_hand"; fi
    has apt-get || give_up "$by_hand"
    echo "Installing with apt:$missing"
    $sudo apt-get update -qq || give_up "$by_hand"
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing > /dev/null ||
        give_up "$by_hand"
fi
