# Checks the #include lines of the files that are named, by paths from the project's root:
#   - a module includes only itself and modules on lower rows;
#   - public headers, programs and tests include no private header;
#   - only the renderer includes GL, and only the window SDL.

BEGIN {
    rows = split("base; math; curve; geometry collide image; scene; animation query; control bake; " \
                 "io render window; app", modules_on, "; ")
    for (row = 1; row <= rows; row++) {
        count = split(modules_on[row], names, " ")
        for (i = 1; i <= count; i++) {
            row_of[names[i]] = row
        }
    }
}

function complain(text) {
    print FILENAME ":" FNR ": " text
    failed = 1
}

function exists(path,    line, found) {
    found = (getline line <path) >= 0
    close(path)
    return found
}

# "scene" for scene/node.h and for scene.h.
function first_name(path) {
    sub(/[\/.].*/, "", path)
    return path
}

function check_module(header, used) {
    used = header
    sub(/^trefoil\//, "", used)
    used = first_name(used)
    if (header ~ /^(E?GL|GLES[0-9]?)\// && (module != "render" || public) ||
        header ~ /^SDL/ && (module != "window" || public)) {
        complain(header " is hidden from " (public ? "public headers" : module))
    } else if (header ~ /^trefoil[\/.]/ || exists("src/" header)) {
        if (used != module && !(used in row_of && row_of[used] < row_of[module])) {
            complain(module " may not include " header ", which is not on a lower row")
        }
    }
}

FNR == 1 {
    public = FILENAME ~ /^include\//
    module = FILENAME
    module = sub(/^(src|include\/trefoil)\//, "", module) ? first_name(module) : ""
    if (module == "trefoil") {
        module = "" # the umbrella over all
    }
    if (module != "" && !(module in row_of)) {
        complain("the module " module " has no row in tools/layers.awk")
    }
}

/^[ \t]*#[ \t]*include[ \t]*[<"]/ {
    split($0, parts, /[<>"]/)
    header = parts[2]
    if (header ~ /\.\.\//) {
        complain(header " climbs out of its folder")
    } else if (FILENAME !~ /^src\// && exists("src/" header) &&
               !(FILENAME ~ /^tests\// && exists("tests/" header))) {
        complain(header " is private")
    } else if (module != "") {
        check_module(header)
    }
}

END {
    exit failed
}
