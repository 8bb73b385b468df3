# Turns what `trefoil COMMAND --help` prints into a section of the man page.

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    return "\\&" text
}

/^Usage: / {
    print ".SS trefoil " $3
    print "\\fB" roff(substr($0, 8)) "\\fR"
    print ".PP"
    next
}

/^$/ || /^Options:$/ {
    next
}

/^  (-[a-zA-Z], )?--/ {
    match($0, /^  (-[a-zA-Z], )?--[a-z-]+/)
    names = substr($0, 3, RLENGTH - 2)
    rest = substr($0, RLENGTH + 1)
    value = match(rest, /^ [^ ]+/) ? substr(rest, 1, RLENGTH) : ""
    help = substr(rest, length(value) + 1)
    sub(/^ +/, "", help)
    print ".TP"
    print "\\fB" roff(names) "\\fI" roff(value) "\\fR"
    print roff(help)
    next
}

# The rows of a table keep their columns.
/^  / {
    print ".nf"
    print roff($0)
    print ".fi"
    next
}

{
    print roff($0)
}
