# When a game is cross-compiled, the pipeline is built for the host in a tree of its own, and imported from there.

set(tree "${AssetNinja_BINARY_DIR}/host")
_assetninja_add_host_tree(assetninja_host_tools "${AssetNinja_SOURCE_DIR}" "${tree}"
    "$<REMOVE_DUPLICATES:$<TARGET_PROPERTY:_assetninja_project,HOST_TOOLS>>"
    -DASSETNINJA_TESTS=OFF -DASSETNINJA_INSTALL=OFF -DASSETNINJA_HOSTS_TOOLS=ON)

# The host's tree calls this for each of its programs.
function(_assetninja_import_host_tool name target file)
    add_executable(AssetNinja::${name} IMPORTED GLOBAL)
    set_target_properties(AssetNinja::${name} PROPERTIES IMPORTED_LOCATION "${file}" HOST_TARGET ${target})
    add_dependencies(AssetNinja::${name} assetninja_host_tools)
endfunction()
include("${tree}/host-tools.cmake")
_assetninja_require_tools(AssetNinja::cli AssetNinja::restat AssetNinja::step)

# The project's builders are compiled in the host's tree only, but must still configure in this one.
foreach(library IN ITEMS sdk text)
    add_library(AssetNinja::${library} INTERFACE IMPORTED GLOBAL)
endforeach()
