# The gallery, in site/: the game, the viewer, and each example that opens a window.
set(site ${PROJECT_BINARY_DIR}/site)
set(examples ${PROJECT_SOURCE_DIR}/examples)

# add_to_gallery(<folder> <source>)
set(entries "")
function(add_to_gallery folder source)
    configure_file(${source} ${site}/${folder}/source.txt COPYONLY)
    set(entries ${entries} "\"${folder}\"" PARENT_SCOPE)
endfunction()

# The command's code, less its worker processes. A program links only what it calls.
set(cli ${PROJECT_SOURCE_DIR}/cli)
file(GLOB_RECURSE parts CONFIGURE_DEPENDS ${cli}/*.c)
add_library(web-cli STATIC ${parts})
trefoil_drop_sources(web-cli "/cli/(main.c$|batch/)")
trefoil_configure_target(web-cli)
target_compile_options(web-cli PUBLIC -iquote${cli} PRIVATE ${TREFOIL_SMALL})
target_link_libraries(web-cli PUBLIC trefoil-app PRIVATE csv)

trefoil_add_program(web-game SOURCES game.c LIBRARIES web-cli)
trefoil_add_site(web-game DESTINATION ${site}/game)
add_to_gallery(game ${cli}/game/play.c)

trefoil_add_program(web-command SOURCES command.c LIBRARIES web-cli)
trefoil_add_site(web-command PAGE viewer/index.html FILES viewer/viewer.js DESTINATION ${site}/viewer)
add_to_gallery(viewer ${cli}/viewer.c)

# For the examples that take arguments.
set(model_window_options ASSETS assets/knot.json ARGUMENTS assets/knot.json Tumble)
set(third_person_options ASSETS assets ARGUMENTS assets/yard.json assets/pawn.json)

file(GLOB sources CONFIGURE_DEPENDS ${examples}/*.c)
foreach(source IN LISTS sources)
    file(STRINGS ${source} opens_a_window REGEX "trf_(app|window)_create")
    if(opens_a_window)
        cmake_path(GET source STEM name)
        trefoil_add_site(example-${name} ${${name}_options} DESTINATION ${site}/${name})
        add_to_gallery(${name} ${source})
    endif()
endforeach()

list(JOIN entries ", " entries)
file(WRITE ${site}/gallery.json "[${entries}]\n")
foreach(name index.html gallery.js)
    configure_file(gallery/${name} ${site}/${name} COPYONLY)
endforeach()
