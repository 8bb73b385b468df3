# Writes each NAME.glsl of SHADERS into OUTPUT as the C string NAME_glsl. They are arrays of
# characters because C does not promise string literals of that length.
set(text "/* Generated from the .glsl files. */\n")
foreach(shader IN LISTS SHADERS)
    get_filename_component(name ${shader} NAME_WE)
    file(READ ${shader} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
    string(APPEND text "static const char ${name}_glsl[] = {${bytes}0};\n")
endforeach()
file(WRITE ${OUTPUT} "${text}")
