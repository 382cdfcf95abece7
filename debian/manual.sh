#!/bin/sh
# Usage: manual.sh PROGRAM   Prints fieldpost(1), made from the program's own --help.
set -eu
program=$1

escape() { sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\&&/"; }

# Usage line, paragraphs with indented examples, then the options.
describe() {
    "$program" "$1" --help | escape | awk '
        NR == 1 { sub(/^Usage: /, ""); print ".SS " $2 "\n\\fB" $0 "\\fR"; next }
        /^Options:/ { options = 1; next }
        options && /^  \\-\\-(help|home) / { next }
        options { sub(/^ +/, ""); match($0, /  +/)
                  print ".TP\n.B " substr($0, 1, RSTART - 1) "\n" substr($0, RSTART + RLENGTH); next }
        /^$/ { gap = 1; next }
        gap { print ".PP"; gap = 0 }
        /^ / { print ".nf\n" $0 "\n.fi"; next }
        { print }'
}

cat <<PAGE
.TH FIELDPOST 1 "" "$("$program" --version)"
.SH NAME
fieldpost \\- referee for miniatures wargames played by email or on a forum
.SH SYNOPSIS
\\fBfieldpost\\fR [\\fB\\-\\-home\\fR \\fIDIR\\fR] \\fICOMMAND\\fR [\\fIARGUMENT\\fR...]
.SH DESCRIPTION
Players reply to a mail with their orders.
\\fBfieldpost\\fR resolves each turn with dice that anyone can audit, and answers with a report.
.PP
$("$program" --help | sed -n '/COMMAND --help/,$p' | escape)
.SH COMMANDS
PAGE
for command in $("$program" --help | sed -n 's/^  \([a-z-]*\) .*/\1/p'); do
    describe "$command"
done
cat <<'PAGE'
.SH EXIT STATUS
0 when done, 1 when refused or failed, and 2 for wrong usage, unless a command says otherwise.
.SH FILES
.TP
.I /var/lib/fieldpost
The home of the system service.
.TP
.I /etc/credstore/fieldpost.password
The service's mail password.
.SH SEE ALSO
.BR fieldpost.conf (5),
and the manuals for players and hosts that are installed in
.IR share/doc/fieldpost .
PAGE
