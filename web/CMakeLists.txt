# The gallery, in site/: the game, the viewer, and each example that opens a window.
set(site ${PROJECT_BINARY_DIR}/site)
set(examples ${PROJECT_SOURCE_DIR}/examples)

# add_to_gallery(<folder> <source>)
set(entries "")
function(add_to_gallery folder source)
    configure_file(${source} ${site}/${folder}/source.txt COPYONLY)
    set(entries ${entries} "\"${folder}\"" PARENT_SCOPE)
endfunction()

trefoil_add_site(trefoil-cli PAGE viewer/index.html FILES viewer/viewer.js DESTINATION ${site}/viewer)
add_to_gallery(viewer ${PROJECT_SOURCE_DIR}/cli/viewer.c)

set(model_window_options ASSETS knot.json ARGUMENTS knot.json Tumble)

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
