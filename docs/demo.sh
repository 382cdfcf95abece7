#!/bin/sh
# Plays a short game by mail in a throw-away home, and audits it: demo.sh FIELDPOST
set -eu
binary=${1:?usage: demo.sh PATH-TO-FIELDPOST}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
home=$work/home
seed=5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed
sent=0

fieldpost() { "$binary" --home "$home" "$@"; }

narrate() {
    printf '\n'
    printf '== %s\n' "$@"
}

# One pass of the daemon. Each player's mail then goes to a folder of their own.
serve() {
    fieldpost serve --once 2>"$work/log" || { cat "$work/log" >&2; exit 1; }
    for mail in "$home"/mail/out/new/*; do
        reader=$(header To "$mail" | sed 's/.*<//; s/@.*//')
        mkdir -p "$work/$reader"
        cp "$mail" "$work/$reader.latest"
        mv "$mail" "$work/$reader/"
    done
}

header() {
    tr -d '\r' <"$2" | awk -v name="$1:" '
        /^$/ { exit }
        /^[^ \t]/ { wanted = $1 == name }
        wanted { value = value $0 }
        END { sub(/^[^:]*: */, "", value); print value }'
}

# A mail's plain text part, with its quoted-printable undone.
text_of() {
    tr -d '\r' <"$1" | LC_ALL=C awk '
        function digit(at) { return index("0123456789ABCDEF", substr($0, at, 1)) - 1 }
        /^Content-Type: text\/plain/ && !part { part = 1 }
        part == 1 && /quoted-printable/ { quoted = 1 }
        part == 1 && /^$/ { part = 2; next }
        part != 2 { next }
        /^\[proof/ { exit }
        !quoted { print; next }
        {
            goes_on = sub(/=$/, "")
            while (match($0, /=[0-9A-F][0-9A-F]/)) {
                printf "%s%c", substr($0, 1, RSTART - 1), 16 * digit(RSTART + 1) + digit(RSTART + 2)
                $0 = substr($0, RSTART + 3)
            }
            printf "%s%s", $0, goes_on ? "" : "\n"
        }'
}

# Shows the top of a player's latest mail, and the sections whose headings match.
show() {
    printf '\n    To: %s@example.org\n\n' "$1"
    text_of "$work/$1.latest" | awk -v headings="$2" '
        /^---+$/ { hidden = held !~ headings }
        NR > 1 && !hidden { print "    | " held }
        { held = $0 }'
}

# Answers a player's latest mail with these lines, as a mail client would.
reply() {
    player=$1
    shift
    sent=$((sent + 1))
    printf '\n    From: %s@example.org\n\n' "$player"
    printf '    | %s\n' "$@"
    {
        printf 'From: %s@example.org\nTo: referee@example.org\n' "$player"
        printf 'Subject: Re: %s\n' "$(header Subject "$work/$player.latest")"
        printf 'In-Reply-To: %s\n' "$(header Message-ID "$work/$player.latest")"
        printf 'Message-ID: <%s@example.org>\n\n' "$sent"
        printf '%s\n' "$@" "" "The referee wrote:"
        text_of "$work/$player.latest" | sed 's/^/> /'
    } >"$home/mail/in/new/$sent"
    serve
}

# The name of Alice's marker that hides this unit ("null" for the dummy).
marker_of() {
    fieldpost report demo partisans --format json | tr -d ' \n"' | tr '{' '\n' |
        sed -n "s/^name:\(M[0-9]*\),.*unit:$1[,}].*/\1/p"
}

cat >"$work/ford.ini" <<'SCENARIO'
[scenario]
title = The Road to the Ford
rulebook = rounds
measure = inches
table = 48 x 24
turns-each = 2
first = convoy

[side partisans]
edge = east
seats = partisans
dummies = 1

[side convoy]
edge = west
seats = convoy

[terrain Lane]
kind = road
path = 0,8 48,8

[terrain Thicket]
kind = woods
shape = 36,14 46,14 46,22 36,22

[objective Ford]
at = 32,8

[unit Wolves]
seat = partisans
stands = 6 rifles
skill = veteran
motivation = fearless
hidden = yes

[unit Vanguard]
seat = convoy
stands = 4 rifles
formation = column
at = 4,8
SCENARIO

narrate "The host starts a game. Alice has the partisans, and Bob the convoy." \
    "Here the mail goes through two Maildirs; in a real game, through your mailbox."
fieldpost init --address referee@example.org >/dev/null
fieldpost new demo "$work/ford.ini" partisans=alice@example.org convoy=bob@example.org \
    --seed "$seed" >/dev/null
serve
show bob "How to win"

narrate "Alice hides her Wolves at the ford, and a dummy in the thicket."
reply alice "Wolves deploy 33,8" "$(marker_of null) deploy 42,18" "ready"

narrate "Bob sees two markers, and cannot tell which is real. He mistypes an order."
reply bob "Vangard force march to Ford by road" "say Nothing on this road, surely." "ready"
show bob "to fix"

narrate "He puts it right. The force march stops short of the unknown marker."
reply bob "Vanguard force march to Ford by road" "ready"
show bob "What happened|The table"

narrate "Alice lies low."
reply alice "ready"

narrate "Bob creeps closer and fires at the marker: he spots the ambush."
reply bob "Vanguard move Ford" "Vanguard fire at $(marker_of Wolves)" "ready"
show bob "What happened"

narrate "Alice assaults, and the game ends."
reply alice "Wolves assault Vanguard" "ready"
show alice "What happened"

narrate "Bob checks every roll against the ledger and the mails that he kept:" \
    "fieldpost audit ledger.json MAIL..."
printf '\n'
fieldpost ledger demo >"$work/ledger.json"
fieldpost audit "$work/ledger.json" "$work"/bob/*

narrate "To start a real game, with a mailbox for the referee:"
cat <<HOW

    $binary init --address referee@your.domain
    # Put that mailbox's [imap] and [smtp] settings in the fieldpost.conf that it names.
    $binary doctor
    $binary new first bridge red=you@your.domain blue=friend@their.domain
    $binary serve

docs/hosting.md sets it up as a service, and docs/running-games.md has the rest.
HOW
