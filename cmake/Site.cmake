# trefoil_add_site(<executable>
#     [ASSETS <path>...]      fetched before main(), which finds them by the same paths
#     [FILES <path>...]       only copied: for a trf_load_job to download, or for the page
#     [ARGUMENTS <word>...]   what main() gets
#     [PAGE <file>]           in place of the page that the window fills
#     [DESTINATION <folder>]) by default <executable>-site in the current build folder
#
# With Emscripten, makes a static site of a program. Elsewhere it does nothing. A path is a file or
# a folder in the current source folder.

set(TREFOIL_MODULE_OPTIONS -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH
    CACHE INTERNAL "For all that a page imports")

function(trefoil_add_site target)
    cmake_parse_arguments(PARSE_ARGV 1 site "" "PAGE;DESTINATION" "ASSETS;FILES;ARGUMENTS")
    if(site_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "trefoil_add_site: unknown arguments: ${site_UNPARSED_ARGUMENTS}")
    endif()
    if(NOT EMSCRIPTEN)
        return()
    endif()
    cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH trefoil)
    if(NOT site_PAGE)
        set(site_PAGE ${trefoil}/web/index.html)
    endif()
    if(NOT site_DESTINATION)
        set(site_DESTINATION ${target}-site)
    endif()
    cmake_path(ABSOLUTE_PATH site_PAGE)
    cmake_path(ABSOLUTE_PATH site_DESTINATION BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

    target_link_options(${target} PRIVATE ${TREFOIL_MODULE_OPTIONS}
        -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sINVOKE_RUN=0 -sEXIT_RUNTIME -sFORCE_FILESYSTEM
        -sEXPORTED_RUNTIME_METHODS=FS,callMain,ccall,UTF8ToString,stringToUTF8)

    # Through a file, so that the user's words never meet a shell.
    set(settings ${CMAKE_CURRENT_BINARY_DIR}/${target}-site.cmake)
    set(text "")
    foreach(name ASSETS FILES ARGUMENTS PAGE DESTINATION)
        string(APPEND text "set(${name} [=====[${site_${name}}]=====])\n")
    endforeach()
    file(WRITE ${settings} "${text}")

    add_custom_target(${target}-site ALL
        COMMAND ${CMAKE_COMMAND} -DSETTINGS=${settings} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}
            -DPROGRAM=$<TARGET_FILE:${target}> -DLIBWEBP=$<TARGET_FILE:trefoil-libwebp>
            -P ${trefoil}/cmake/WriteSite.cmake
        COMMENT "Writing the site ${site_DESTINATION}"
        VERBATIM)
    add_dependencies(${target}-site ${target} trefoil-libwebp)
endfunction()
