# trefoil-io for a browser.
include(${PROJECT_SOURCE_DIR}/cmake/WebLibraries.cmake)

trefoil_add_library(trefoil-io io)
trefoil_drop_sources(trefoil-io "/src/io/(plugins/|image/(png|jpeg)_)")
trefoil_drop_sources(trefoil-io "/src/io/assimp/(clips|materials|meshes|nodes|skins).c$")
target_link_libraries(trefoil-io PUBLIC trefoil PRIVATE $<BUILD_INTERFACE:trefoil-host-headers> trefoil-harfbuzz)

file(READ ${PROJECT_SOURCE_DIR}/web/package.json packages)
string(JSON draco_version GET ${packages} dependencies draco3d)
string(JSON meshopt_version GET ${packages} dependencies meshoptimizer)
set_source_files_properties(web/plugin.c PROPERTIES COMPILE_DEFINITIONS
    "TRF_DRACO_VERSION=\"${draco_version}\";TRF_MESHOPT_VERSION=\"${meshopt_version}\"")
