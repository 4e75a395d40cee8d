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
if(TARGET assetninja_loader)
    add_library(AssetNinja::loader ALIAS assetninja_loader)
    if(NOT AssetNinja_IS_TOP_LEVEL)
        set_target_properties(assetninja_loader PROPERTIES SYSTEM ON)
    endif()
endif()

if(ASSETNINJA_INSTALL)
    install(DIRECTORY include/ TYPE INCLUDE)
    install(DIRECTORY ./ DESTINATION "${CMAKE_INSTALL_DATADIR}/assetninja/loader"
        PATTERN include EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
endif()
