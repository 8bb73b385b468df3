# A user's project, in one LANGUAGE. It finds an installed Trefoil, or fetches it from REPOSITORY.
cmake_minimum_required(VERSION 3.21)
project(Consumer LANGUAGES ${LANGUAGE})

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(Trefoil GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(Trefoil)
else()
    find_package(Trefoil 0.1 REQUIRED)
endif()

set_source_files_properties(picture.c core.c PROPERTIES LANGUAGE ${LANGUAGE})

add_executable(core core.c)
target_link_libraries(core PRIVATE Trefoil::trefoil)

add_executable(static picture.c)
target_link_libraries(static PRIVATE Trefoil::trefoil-app)
trefoil_add_site(static ASSETS sail.dae)

if(NOT EMSCRIPTEN)
    add_executable(shared picture.c)
    target_link_libraries(shared PRIVATE Trefoil::trefoil-shared)
endif()
