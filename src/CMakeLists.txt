find_package(Threads REQUIRED)

trefoil_add_library(trefoil base math curve image geometry collide scene animation query control bake)
target_link_libraries(trefoil PUBLIC m PRIVATE $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:Threads::Threads>)

if(NOT TREFOIL_CORE_ONLY)
    foreach(module io render app)
        if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${module}/CMakeLists.txt)
            add_subdirectory(${module})
        endif()
    endforeach()
endif()
