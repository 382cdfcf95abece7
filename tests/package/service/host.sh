#!/bin/bash
# What a host does, on the emulated machine: an ordinary user with sudo follows the manual.
set -eEu -o pipefail
shopt -s inherit_errexit
export SYSTEMD_PAGER='' SYSTEMD_COLORS=0
DOCS=/usr/share/doc/fieldpost/docs
STATE=/var/lib/fieldpost
CONF=$STATE/fieldpost.conf
BACKUP=/var/backups/fieldpost.backup
PATIENCE=600

explain() {
    echo "FAILED at line $1: $2"
    sudo journalctl -n 60 -u fieldpost -u fieldpost-web -u dovecot -u postfix@-
}
trap '[ $BASH_SUBSHELL -gt 0 ] || explain $LINENO "$BASH_COMMAND"' ERR

step() { echo "== $* (at $SECONDS s)"; }

# Runs a command line, which must stand in the manual word for word.
documented() {
    grep -rqF -e "$1" $DOCS || { echo "The manual does not say: $1" >&2 && return 1; }
    eval "$1"
}

fails() { ! "$@"; }

# says PATTERN COMMAND...: the command succeeds, and prints the pattern.
says() {
    local printed
    printed=$("${@:2}" 2>&1) && grep -qE -e "$1" <<<"$printed" && return
    printf 'Expected "%s" from %s, and got:\n%s\n' "$1" "${*:2}" "$printed"
    return 1
}

await() {
    local until=$((SECONDS + PATIENCE))
    until "$@" >/dev/null; do
        [ $SECONDS -lt $until ] || { "$@"; return; }
        sleep 2
    done
}

unit() { systemctl show --value -p "$1" fieldpost; }
append() { sudo tee -a "$1" >/dev/null; }

# Moves the player's new mail that matches to a file of that name.
collect() {
    local path
    path=$(sudo grep -rlsE -e "$2" "/home/$1/Maildir/new") || return
    sudo mv "${path%%$'\n'*}" "$1" && sudo chown host "$1"
}

reply() {
    local id
    id=$(sed -n '/^Message-ID:/I{N;s/^[^<]*\(<[^>]*>\).*/\1/p;q}' "$1")
    printf 'From: %s\nTo: referee@example.org\nSubject: Re: friday\nIn-Reply-To: %s\n\n%b\n' \
        "$1@example.org" "$id" "$2" | /usr/sbin/sendmail -f "$1@example.org" referee@example.org
}

# ask SEAT METHOD PATH [BODY]: the live table's answer. The machine has no curl.
ask() {
    local link body=${4:-}
    link=$(sudo fieldpost link friday "$1")
    {
        printf '%s\r\n' "$2 $3 HTTP/1.1" 'Host: games.example.org' 'Connection: close' \
            "Authorization: Bearer ${link#*#}" "Content-Length: ${#body}" '' >&3
        printf %s "$body" >&3
        cat <&3
    } 3<>/dev/tcp/127.0.0.1/8080
}

# The ways of giving a password go after both sections' host.
use_password() { sudo sed -i -e '/^password/d' -e "/^host = /a $1" $CONF; }

step 'Install, and make the home'
sudo apt-get install -qq -y -o DPkg::Use-Pty=0 /check/fieldpost_*.deb
documented 'sudo fieldpost init --address referee@example.org'
printf '[imap]\nhost = imap.example.org\n\n[smtp]\nhost = smtp.example.org\n' | append $CONF
documented 'sudo install -D -m 600 /dev/null /etc/credstore/fieldpost.password'
echo open-sesame | append /etc/credstore/fieldpost.password
documented 'sudo fieldpost doctor'

step 'Start, in the sandbox'
documented 'sudo systemctl enable --now fieldpost'
daemon=$(unit MainPID)
says '^Seccomp:\s2' cat "/proc/$daemon/status"
says "^Uid:\s$(id -u fieldpost)\s" cat "/proc/$daemon/status"
fails sudo test -e "/proc/$daemon/root/home/host"
sudo test -e "/proc/$daemon/root$CONF"

step 'A turn by IMAP and SMTP'
documented 'sudo fieldpost new friday bridge red=alice@example.org blue=bob@example.org'
await collect alice image/png
await collect bob image/png
reply alice ready
await collect bob image/png
says '"turn": ?1\b' sudo fieldpost status friday --json

step 'A map under sudo finds its fonts and their cache'
sudo rm -rf /var/cache/fontconfig $STATE/.cache
sudo fieldpost report friday public --format png 2>complaints | tee map.png >/dev/null
cat complaints
test -s map.png -a ! -s complaints

step 'A reload with a mistake fails, shows it, and keeps the daemon'
sudo sed -i 's/^# name = .*/nmae = The umpire/' $CONF
fails documented 'sudo systemctl reload fieldpost'
await says 'keeping the old settings: .*nmae' documented 'systemctl status fieldpost'
says nmae documented 'sudo journalctl -u fieldpost'

step 'A reload with good settings takes them'
sudo sed -i 's/^nmae/name/' $CONF
sudo systemctl reload fieldpost
await says '^Waiting for orders$' unit StatusText
reply bob ready
await collect alice '^From: The umpire'
test "$(unit MainPID)" = "$daemon"

step 'A password in /home: doctor refuses what the service cannot read'
echo open-sesame >password
chmod 755 .
use_password "password-file = $PWD/password"
says 'cannot see /home' fails sudo fieldpost doctor
sudo systemctl reload fieldpost
await says "cannot read $PWD/password" unit StatusText

step "A password in the home, after doctor's advice"
sudo cp password $STATE
use_password 'password-file = password'
advice=$(fails sudo fieldpost doctor | sed -n 's/^FIX .*; run: //p')
eval "$advice"
says 'All is well' sudo fieldpost doctor

step 'A password from gpg, under sudo and in the sandbox'
documented "sudo -Hu fieldpost gpg --batch --passphrase '' --quick-gen-key fieldpost future-default default never"
sudo -Hu fieldpost sh -c 'cd && gpg --encrypt --recipient fieldpost password && rm password'
use_password 'password-command = gpg --quiet --decrypt password.gpg'
says 'All is well' sudo fieldpost doctor
sudo -Hu fieldpost gpgconf --kill gpg-agent
sudo systemctl reload fieldpost
reply alice 'say Under lock and key\nready'
await says '"turn": ?3\b' sudo fieldpost status friday --json
await collect bob 'Under lock and key'

step 'A backup beside the daemon, a stop, and a restore'
documented "sudo fieldpost backup $BACKUP"
says '^root 600$' stat -c '%U %a' $BACKUP
sudo systemctl stop fieldpost
test "$(unit ActiveState) $(unit Result) $(unit NRestarts)" = 'inactive success 0'
sudo fieldpost restore $BACKUP
test -z "$(sudo find $STATE ! -user fieldpost)"

step 'A turn through the Postfix recipe'
sudo userdel --force referee
sudo sed -i '/^\[imap\]/,$d' $CONF
printf '[smtp]\nhost = localhost\nsecurity = none\n' | append $CONF
says 'User unknown' fails sudo fieldpost doctor
for file in master.cf main.cf; do
    sed -n "/^    # $file/,/^\$/s/^    //p" $DOCS/providers.md | append /etc/postfix/$file
done
sudo postfix reload
says 'All is well' sudo fieldpost doctor
sudo systemctl start fieldpost
sudo fieldpost resume friday
reply bob ready
await says '"turn": ?4\b' sudo fieldpost status friday --json

step 'A turn on the live table, in its own sandbox, is reported by mail'
printf '\n[web]\nurl = https://games.example.org\n' | append $CONF
documented 'sudo systemctl enable --now fieldpost-web'
sudo systemctl reload fieldpost fieldpost-web
says '^Seccomp:\s2' cat "/proc/$(systemctl show --value -p MainPID fieldpost-web)/status"
says '"next_turn": ?5\b' ask red GET /api/v1/report
says '"standing": ?"resolved"' ask red POST '/api/v1/orders?turn=5' $'say By touch\nready'
await collect bob 'By touch'

step 'A killed daemon comes back'
sudo systemctl kill --signal=KILL fieldpost
await says '^1$' unit NRestarts
await says '^active$' unit ActiveState
says '"state": ?"running"' sudo fieldpost status friday --json

step 'A purge stops the service and keeps the games'
sudo dpkg --purge fieldpost
test "$(unit ActiveState)" = inactive
fails systemctl is-active --quiet fieldpost-web
sudo test -s $STATE/fieldpost.db

echo "Every step passed, in $SECONDS s."
