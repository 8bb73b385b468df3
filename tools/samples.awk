# Writes each ```c or ```cpp sample of the Markdown files into `folder`, as a file to compile.
#
# A sample with a main() is taken as it is. Any other is a fragment: its includes, typedefs and
# static functions stay at the top, and the rest becomes a function's body. A fragment may use the
# names of tools/samples.h, and others that `<!-- given: int lives; -->` declares just above it.

function write_sample(    path) {
    path = folder "/" ++count "." language
    if (whole ~ /int main\(/) {
        printf "%s", whole >path
    } else {
        printf "#include \"samples.h\"\n%s\n%svoid sample(void) {\n%s}\n", given, top, body >path
    }
    close(path)
}

language && /^ *```/ {
    write_sample()
    language = ""
    next
}

language {
    code = substr($0, indent + 1)
    line = "#line " FNR " \"" FILENAME "\"\n" code "\n"
    whole = whole line
    if (in_definition || code ~ /^(#|static |typedef )/) {
        top = top line
        in_definition = code !~ /^(#|}|[^ ].*;)/
    } else {
        body = body line
    }
    next
}

/^ *```(c|cpp)$/ {
    indent = index($0, "`") - 1
    language = substr($0, indent + 4)
    given = sub(/^ *<!-- given:/, "", previous) && sub(/-->$/, "", previous) ? previous : ""
    whole = top = body = ""
    in_definition = 0
}

{
    previous = $0
}
