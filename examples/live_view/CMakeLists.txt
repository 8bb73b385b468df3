# A project of its own: copy this folder, and build it against an installed Trefoil.
cmake_minimum_required(VERSION 3.21)
project(LiveView LANGUAGES CXX)

find_package(Trefoil 0.1 REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(live_view main.cpp live_view.cpp)
target_compile_features(live_view PRIVATE cxx_std_17)
target_link_libraries(live_view PRIVATE Trefoil::trefoil-shared glfw OpenGL::GL)
