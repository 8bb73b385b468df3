find_package(PkgConfig REQUIRED)
pkg_check_modules(image_codecs REQUIRED IMPORTED_TARGET spng libturbojpeg libdeflate)
pkg_check_modules(rapidjson REQUIRED IMPORTED_TARGET RapidJSON)
pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET harfbuzz>=4)
find_package(FastFloat REQUIRED)

trefoil_add_library(trefoil-io io)
target_link_libraries(trefoil-io PUBLIC trefoil PRIVATE PkgConfig::image_codecs PkgConfig::rapidjson)
target_link_libraries(trefoil-io PRIVATE PkgConfig::harfbuzz FastFloat::fast_float)

# See the note on exponents in that file.
set_source_files_properties(json/parse.cpp PROPERTIES COMPILE_OPTIONS -fwrapv)
