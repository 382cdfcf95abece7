# Makes fieldpost.conf(5) from docs/configuration.md. A table row becomes an entry.

function roff(text,    pieces, count, at, out) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    while (match(text, /\]\([^)]*\)/))
        text = substr(text, 1, RSTART) substr(text, RSTART + RLENGTH)
    count = split(text, pieces, "`")
    for (at = 1; at <= count; at++) {
        if (at % 2)
            gsub(/[][]/, "", pieces[at])
        out = out (at % 2 ? pieces[at] : "\\fB" pieces[at] "\\fR")
    }
    return "\\&" out
}

/^# / {
    print ".TH FIELDPOST.CONF 5 \"\" fieldpost"
    print ".SH NAME\nfieldpost.conf \\- settings of the fieldpost referee\n.SH DESCRIPTION"
    heading = 1
    next
}
/^## / { gsub(/`/, ""); print ".SH " toupper(substr($0, 4)); heading = 1; next }
/^$/ { gap = !heading; next }
{ heading = 0 }
/^\| Key |^\|-/ { next }
/^\|/ {
    split($0, cells, / *\| */)
    print ".TP\n" roff(cells[2]) (cells[3] == "" ? "" : " (default: " roff(cells[3]) ")")
    print roff(cells[4])
    next
}
gap { print ".PP"; gap = 0 }
/^    / { print ".nf\n" roff("`" $0 "`") "\n.fi"; next }
{ print roff($0) }
END { print ".SH SEE ALSO\n.BR fieldpost (1)" }
