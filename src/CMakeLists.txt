find_package(Threads REQUIRED)

trefoil_add_library(trefoil base math curve image geometry collide scene animation query control bake)
target_link_libraries(trefoil PUBLIC m PRIVATE $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:Threads::Threads>)

if(NOT TREFOIL_CORE_ONLY)
    foreach(module io render app)
        add_subdirectory(${module})
    endforeach()
endif()

# The four libraries call each other's private functions. As one shared object they export none of
# those, and cannot be mixed from different versions.
if(NOT TREFOIL_CORE_ONLY AND NOT EMSCRIPTEN)
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    add_library(trefoil-shared SHARED $<TARGET_OBJECTS:trefoil> $<TARGET_OBJECTS:trefoil-io>
        $<TARGET_OBJECTS:trefoil-render> $<TARGET_OBJECTS:trefoil-app>)
    add_library(Trefoil::trefoil-shared ALIAS trefoil-shared)
    target_include_directories(trefoil-shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_libraries(trefoil-shared PUBLIC m PRIVATE trefoil-app) # for what the four link
    # Its own calls of public functions stay direct.
    target_link_options(trefoil-shared PRIVATE
        LINKER:--version-script=${exports} LINKER:-Bsymbolic-functions LINKER:--as-needed)
    set_target_properties(trefoil-shared PROPERTIES OUTPUT_NAME trefoil LINK_DEPENDS ${exports}
        VERSION ${TREFOIL_SOVERSION}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH}
        SOVERSION ${TREFOIL_SOVERSION} EXCLUDE_FROM_ALL $<NOT:$<BOOL:${TREFOIL_INSTALL}>>)
endif()
