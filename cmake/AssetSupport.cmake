# What AssetNinja's CMake functions share.

include_guard(GLOBAL)

# Holds what only the end of configuring can know, for generator expressions to read.
add_library(_assetninja_project INTERFACE IMPORTED GLOBAL)

# The stock builders in the order that they are offered a source.
function(_assetninja_stock_names variable)
    set(${variable} shader material texture atlas model audio pack copy PARENT_SCOPE)
endfunction()

# Refuses a bad name, and what cmake_parse_arguments, called with the prefix `arg`, could not place.
function(_assetninja_check_arguments function name)
    if(NOT name MATCHES "^[A-Za-z0-9_][A-Za-z0-9_+-]*$")
        message(FATAL_ERROR "${function}(${name}): a name has only letters, digits, '_', '+' and '-'.")
    endif()
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        list(GET arg_UNPARSED_ARGUMENTS 0 first)
        message(FATAL_ERROR "${function}(${name}): unknown argument '${first}'.")
    endif()
    foreach(keyword IN LISTS arg_KEYWORDS_MISSING_VALUES)
        if(NOT keyword MATCHES "^(DEPENDS|ENVIRONMENT|EXCLUDE|INCLUDE_DIRS|SETTINGS)$") # these may be given an empty variable
            message(FATAL_ERROR "${function}(${name}): ${keyword} needs a value.")
        endif()
    endforeach()
endfunction()

# A misspelt keyword lands in the list before it, where it would pass for a folder, a pattern or a platform.
function(_assetninja_refuse_keywords function name)
    set(stems "ASSET|BUILDER|COMPILE|DEPEND|EXCLUDE|INCLUDE|NAMESPACE|OUTPUT|PLATFORM|PRODUCT|SETTING|SOURCE")
    foreach(item IN LISTS ARGN)
        if(item MATCHES "^(${stems})[A-Z_]*$|^[A-Z]+(_[A-Z]+)+$"
           AND NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${item}" AND NOT TARGET "${item}")
            message(FATAL_ERROR "${function}(${name}): unknown argument '${item}'. "
                "If it is meant as a value, write it as $<1:${item}>.")
        endif()
    endforeach()
endfunction()

# Sets `variable` to the absolute path of `item`, which must be a folder unless the build may yet make it.
function(_assetninja_require_folder function name item variable)
    cmake_path(ABSOLUTE_PATH item NORMALIZE OUTPUT_VARIABLE folder)
    cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${folder}" may_be_generated)
    if(NOT IS_DIRECTORY "${folder}" AND NOT may_be_generated AND NOT item MATCHES "\\$<")
        set(guess "")
        if(item MATCHES "^[A-Z_]+$")
            set(guess "unknown argument '${item}': ")
        endif()
        message(FATAL_ERROR "${function}(${name}): ${guess}there is no folder '${folder}'.")
    endif()
    set(${variable} "${folder}" PARENT_SCOPE)
endfunction()

# "/$<CONFIG>" under a multi-config generator, whose configurations must not share files, and otherwise nothing.
function(_assetninja_config_folder variable)
    get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    set(${variable} "" PARENT_SCOPE)
    if(is_multi_config)
        set(${variable} "/$<CONFIG>" PARENT_SCOPE)
    endif()
endfunction()

function(_assetninja_find_ninja variable)
    if(CMAKE_GENERATOR MATCHES "^Ninja")
        set(${variable} "${CMAKE_MAKE_PROGRAM}" PARENT_SCOPE)
    else()
        find_program(ASSETNINJA_NINJA NAMES ninja ninja-build REQUIRED)
        set(${variable} "${ASSETNINJA_NINJA}" PARENT_SCOPE)
    endif()
endfunction()

# The subfolders of an asset target's OUTPUT_DIR that hold `platform` or, if that is empty, each of its platforms.
function(_assetninja_platform_folders function assets platform variable)
    if(TARGET "${assets}")
        get_target_property(folders ${assets} ASSETNINJA_PLATFORM_FOLDERS)
    endif()
    if(NOT TARGET "${assets}" OR folders STREQUAL "folders-NOTFOUND")
        message(FATAL_ERROR "${function}: '${assets}' is not an asset target. Call add_asset_target first.")
    elseif(platform IN_LIST folders)
        set(folders "${platform}")
    elseif(NOT platform STREQUAL "" AND NOT "${platform}/${folders}" STREQUAL "desktop/.")
        message(FATAL_ERROR "${function}: '${platform}' is not among the PLATFORMS of '${assets}'.")
    endif()
    set(${variable} "${folders}" PARENT_SCOPE)
endfunction()

# Two asset targets in one folder would each remove the other's products as dead.
function(_assetninja_claim function name role folder)
    get_property(owner GLOBAL PROPERTY "_assetninja_${role}_${folder}")
    if(owner AND NOT owner STREQUAL name)
        message(FATAL_ERROR "${function}(${name}): '${folder}' is already the ${role} of '${owner}'.")
    endif()
    set_property(GLOBAL PROPERTY "_assetninja_${role}_${folder}" "${name}")
endfunction()

# When the pipeline is built in a tree for the host, only the programs that are asked for here are.
function(_assetninja_require_tools)
    foreach(tool IN LISTS ARGN)
        if(TARGET "${tool}")
            get_property(host_target TARGET ${tool} PROPERTY HOST_TARGET)
            set_property(TARGET _assetninja_project APPEND PROPERTY HOST_TOOLS ${host_target})
        endif()
    endforeach()
endfunction()

# Appends to `records` in the format that generator/project/target.cpp reads.
function(_assetninja_record name value)
    string(ASCII 30 end)
    set(records "${records}${name} ${value}${end}\n" PARENT_SCOPE)
endfunction()

# Tells an argument that is written as "" from a generator expression that comes out empty.
function(_assetninja_mark_empty_items variable)
    string(ASCII 31 mark)
    string(REGEX REPLACE "([^\\]);;" "\\1;${mark};" list "${${variable}};")
    string(REPLACE "${mark};;" "${mark};${mark};" list "${list}")
    string(REGEX REPLACE "([^\\]);;" "\\1;${mark};" list "${list}")
    set(${variable} "${list}" PARENT_SCOPE)
endfunction()
