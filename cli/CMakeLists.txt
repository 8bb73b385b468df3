find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
trefoil_add_program(trefoil-cli SOURCES ${sources} LIBRARIES trefoil-app Threads::Threads csv)
set_target_properties(trefoil-cli PROPERTIES
    OUTPUT_NAME trefoil RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# For its subfolders. With -I, the command's csv.h would hide libcsv's.
target_compile_options(trefoil-cli PRIVATE -iquote${CMAKE_CURRENT_SOURCE_DIR})
