# Writes each NAME.glsl of SHADERS into OUTPUT as the C string NAME_glsl, without its comments. They
# are arrays of characters because C does not promise string literals of that length.
#
# Users' own GLSL is compiled together with these, so their names must not clash. Every macro in
# capitals gets the prefix TRF_, and every global in lower case, but for those below, gets trf_.
set(public_names main position normal tangent color uv uv1)

set(private_names "")
foreach(shader IN LISTS SHADERS)
    get_filename_component(name ${shader} NAME_WE)
    file(READ ${shader} source)
    string(REGEX REPLACE " *//[^\n]*" "" source "\n${source}")
    # Semicolons and brackets mean something in CMake's lists.
    string(REGEX REPLACE "[;[(]" " @" outline "${source}")
    if(name STREQUAL "frame")
        string(REPLACE "\n    " "\n" outline "${outline}") # the members of its block are global too
    endif()
    string(REGEX MATCHALL "\n(layout @[^\n)]*\\) )?([A-Za-z0-9_]+ )+[a-z][a-z0-9_]* [@{]" found "${outline}")
    list(TRANSFORM found REPLACE ".* ([a-z0-9_]+) [@{]$" "\\1")
    list(APPEND private_names ${found})
    string(REGEX REPLACE "\n[ \n]+" "\n" source_of_${name} "${source}")
endforeach()
list(REMOVE_DUPLICATES private_names)
list(REMOVE_ITEM private_names ${public_names} float int) # the last two come from `precision`

set(text "/* Generated from the .glsl files. */\n")
foreach(shader IN LISTS SHADERS)
    get_filename_component(name ${shader} NAME_WE)
    # With each word fenced off, plain replacement finds whole words only.
    string(REGEX REPLACE "([A-Za-z0-9_]+)" "`\\1`" source "${source_of_${name}}")
    string(REGEX REPLACE "`([A-Z][A-Z0-9_]+)`" "TRF_\\1" source "${source}")
    foreach(word IN LISTS private_names)
        string(REPLACE "`${word}`" "trf_${word}" source "${source}")
    endforeach()
    string(REPLACE "`" "" source "${source}")
    string(HEX "${source}" bytes)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
    string(APPEND text "static const char ${name}_glsl[] = {${bytes}0};\n")
endforeach()
file(WRITE ${OUTPUT} "${text}")
