# A user's project. The tests copy it out of the checkout, and build it with emcmake.
cmake_minimum_required(VERSION 3.21)
project(Probe C)

add_subdirectory(${TREFOIL_DIR} trefoil)

add_executable(probe probe.c)
target_link_libraries(probe PRIVATE Trefoil::trefoil-app)
trefoil_add_site(probe ASSETS models FILES later ARGUMENTS "models/red #1.obj" "a \"word\" \\ <b>")
