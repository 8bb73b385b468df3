# libFuzzer's targets, which tests/fuzz/run builds with the fuzz preset.
set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
add_link_options(-fsanitize=fuzzer)

trefoil_add_program(fuzz-model SOURCES model.c LIBRARIES trefoil-io)
trefoil_add_program(fuzz-typeface SOURCES typeface.c LIBRARIES trefoil-io)

set(cli_sources csv.c progress.c report.c text.c values.c)
list(TRANSFORM cli_sources PREPEND ${PROJECT_SOURCE_DIR}/cli/)
trefoil_add_program(fuzz-csv SOURCES table.c ${cli_sources} LIBRARIES trefoil csv)
# Not -I, with which cli/csv.h would hide the library's header of that name.
target_compile_options(fuzz-csv PRIVATE -iquote${PROJECT_SOURCE_DIR}/cli)
