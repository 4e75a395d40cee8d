include(Loader.cmake)

# _assetninja_loader_in_tree(<target> [<flag>...]) compiles it from this folder. The flags reach its users too.
function(_assetninja_loader_in_tree target)
    _assetninja_add_loader(${target})
    if(TARGET ${target})
        target_include_directories(${target} PUBLIC "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/include")
        target_compile_options(${target} PUBLIC ${ARGN})
        target_link_options(${target} PUBLIC ${ARGN})
        _assetninja_check(${target})
    endif()
endfunction()

_assetninja_loader_in_tree(assetninja_loader)
_assetninja_export_as_source(loader)
