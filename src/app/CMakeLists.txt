trefoil_add_library(trefoil-app app)
target_link_libraries(trefoil-app PUBLIC trefoil-io trefoil-render)
