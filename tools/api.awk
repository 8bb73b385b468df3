# Checks the public headers that are named. Each says what it is for; each function is documented,
# exported and linkable from C++; and outside comments, only render/gl.h speaks of GL.

function complain(text) {
    print FILENAME ":" FNR ": " text
    failed = 1
}

FNR == 1 {
    documented = in_c_linkage = 0
}

FNR == 1 && !/^\/\*\*/ || FNR == 2 && !(previous $0 ~ /@file/) {
    complain("a public header starts with /** @file")
}

/^TRF_BEGIN_DECLS/ || /^TRF_END_DECLS/ {
    in_c_linkage = /BEGIN/
}

/^(TRF_API|TRF_INLINE|static inline) / {
    if (!documented) {
        complain("this function has no /** comment */ of its own")
    }
    if (/^TRF_API/ && !in_c_linkage) {
        complain("this function is outside TRF_BEGIN_DECLS")
    }
}

/^[a-z][a-z0-9_ *]*[ *]trf_[a-z0-9_]*\(/ && !/^(typedef|static) / {
    complain("this function lacks TRF_API")
}

{
    code = in_comment ? "/*" $0 : $0
    if (!in_comment) {
        is_doc = /^\/\*\*/
    }
    in_comment = code ~ /\/\*/ && code !~ /\*\//
    sub(/\/[*\/].*/, "", code)
    documented = is_doc && code == "" && /\*\/$/
    previous = $0
}

FILENAME !~ /\/render\/gl\.h$/ &&
code ~ /(^|[^A-Za-z])(E?GL(ES[0-9]?)?([^A-Z]|$)|e?gl(es)?([^a-z]|$))/ {
    complain("only render/gl.h may speak of GL")
}

END {
    exit failed
}
