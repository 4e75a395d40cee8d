# Cross-compiling. Builders run on the host, so those that are targets of the project are built in a second tree of the
# same project, which is configured without the toolchain file.

include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/AssetSupport.cmake")

set(ASSETNINJA_HOST_CMAKE_ARGS "" CACHE STRING "Arguments for CMake in the host's build trees, when cross-compiling")
mark_as_advanced(ASSETNINJA_HOST_CMAKE_ARGS)

# Configures `source` for the host in `tree`, and adds `target`, which builds `host_targets` there. Takes further
# arguments for CMake.
function(_assetninja_add_host_tree target source tree host_targets)
    set(for_host "${CMAKE_COMMAND}" -E env)
    foreach(variable IN ITEMS CC CXX CFLAGS CXXFLAGS LDFLAGS CMAKE_TOOLCHAIN_FILE MAKEFLAGS PKG_CONFIG PKG_CONFIG_LIBDIR
                              PKG_CONFIG_SYSROOT_DIR)
        list(APPEND for_host --unset=${variable})
    endforeach()
    _assetninja_find_ninja(ninja)
    message(STATUS "AssetNinja: configuring ${source} for the host")
    execute_process(
        COMMAND ${for_host} "${CMAKE_COMMAND}" -S "${source}" -B "${tree}" -G Ninja --no-warn-unused-cli
                -DCMAKE_BUILD_TYPE=Release "-DCMAKE_MAKE_PROGRAM=${ninja}"
                "-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}" ${ARGN} ${ASSETNINJA_HOST_CMAKE_ARGS}
        OUTPUT_QUIET ERROR_VARIABLE errors RESULT_VARIABLE failed)
    if(failed)
        message(FATAL_ERROR "AssetNinja cannot configure '${source}' for the host. A project can skip what only the "
            "game needs with if(NOT ASSETNINJA_HOST_BUILD), and pass arguments in ASSETNINJA_HOST_CMAKE_ARGS.\n"
            "${errors}")
    endif()
    add_custom_target(${target} COMMAND ${for_host} "${CMAKE_COMMAND}" --build "${tree}" --target ${host_targets}
        COMMENT "Building for the host" USES_TERMINAL COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# Makes the builders in `records` and `prerequisites` use the host's build of the project's own programs.
function(_assetninja_use_host_programs)
    string(REGEX MATCHALL "\\$<TARGET_FILE:[^$>]+>" mentions "${records}")
    foreach(mention IN LISTS mentions)
        string(REGEX REPLACE "^\\$<TARGET_FILE:(.*)>$" "\\1" program "${mention}")
        if(TARGET ${program})
            get_target_property(is_imported ${program} IMPORTED)
            if(is_imported)
                continue()
            endif()
        endif()
        get_property(programs GLOBAL PROPERTY _assetninja_host_programs)
        if(NOT programs)
            cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _assetninja_add_host_programs)
        endif()
        set_property(GLOBAL APPEND PROPERTY _assetninja_host_programs ${program})
        string(MAKE_C_IDENTIFIER "${program}" identifier)
        string(REPLACE "${mention}" "$<TARGET_PROPERTY:_assetninja_project,HOST_${identifier}>" records "${records}")
        list(REMOVE_ITEM prerequisites ${program})
        list(APPEND prerequisites assetninja_host_programs)
    endforeach()
    set(records "${records}" PARENT_SCOPE)
    set(prerequisites "${prerequisites}" PARENT_SCOPE)
endfunction()

# The project's options hold for the host too. What describes the toolchain, or where libraries were found, does not.
function(_assetninja_write_options file)
    set(code "")
    get_property(variables DIRECTORY PROPERTY CACHE_VARIABLES)
    list(FILTER variables EXCLUDE REGEX "^(CMAKE|CPACK)_|_(DIRS?|ROOT|LIBRARY|LIBRARIES)$")
    foreach(variable IN LISTS variables)
        get_property(type CACHE "${variable}" PROPERTY TYPE)
        get_property(is_advanced CACHE "${variable}" PROPERTY ADVANCED)
        if(type MATCHES "^(BOOL|STRING|UNINITIALIZED)$" AND NOT is_advanced)
            string(APPEND code "set([==[${variable}]==] [==[$CACHE{${variable}}]==] CACHE STRING \"\" FORCE)\n")
        endif()
    endforeach()
    file(WRITE "${file}" "${code}")
endfunction()

# Runs once all targets are known.
function(_assetninja_add_host_programs)
    get_property(programs GLOBAL PROPERTY _assetninja_host_programs)
    list(REMOVE_DUPLICATES programs)
    set_target_properties(${programs} PROPERTIES EXCLUDE_FROM_ALL ON) # the game has no use for them
    list(JOIN programs "," joined)
    set(tree "${CMAKE_BINARY_DIR}/.assetninja/.host")
    _assetninja_write_options("${tree}/options.cmake")
    set(arguments -C "${tree}/options.cmake" -DASSETNINJA_HOST_BUILD=ON "-DASSETNINJA_HOST_PROGRAMS=${joined}")
    if(AssetNinja_DIR)
        list(APPEND arguments "-DAssetNinja_DIR=${AssetNinja_DIR}")
    elseif(AssetNinja_SOURCE_DIR)
        list(APPEND arguments "-DFETCHCONTENT_SOURCE_DIR_ASSETNINJA=${AssetNinja_SOURCE_DIR}")
    endif()
    _assetninja_add_host_tree(assetninja_host_programs "${CMAKE_SOURCE_DIR}" "${tree}" "${programs}" ${arguments})
    include("${tree}/host-programs.cmake")
endfunction()

# In the host's tree: writes down where the programs and their shared libraries are, for the function above.
function(_assetninja_describe_host_programs)
    set(code "")
    set(set_property "set_property(TARGET _assetninja_project PROPERTY")
    string(REPLACE "," ";" programs "${ASSETNINJA_HOST_PROGRAMS}")
    foreach(program IN LISTS programs)
        string(MAKE_C_IDENTIFIER "${program}" identifier)
        string(APPEND code "${set_property} HOST_${identifier} [==[$<TARGET_FILE:${program}>]==])\n")
    endforeach()
    get_property(builders TARGET _assetninja_project PROPERTY BUILDERS)
    foreach(builder IN LISTS builders)
        set(libraries "$<GENEX_EVAL:$<TARGET_PROPERTY:_assetninja_project,LIBRARIES_${builder}>>")
        string(APPEND code "${set_property} LIBRARIES_${builder} [==[${libraries}]==])\n")
    endforeach()
    file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/host-programs.cmake" CONTENT "${code}")
endfunction()

if(ASSETNINJA_HOST_BUILD)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _assetninja_describe_host_programs)
endif()
