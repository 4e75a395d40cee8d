# The loader and the readers use this file, and it is installed with their source.

# _assetninja_link_optional(<target> <variable> HEADER <file> NAMES <library>... DEFINE <macro> WITHOUT <message>)
#
# Links a library and defines the macro, or prints the message if the library is missing. A user can name the library
# in the cache entry <variable>, and its header's folder in <variable>_DIR. This avoids find_package, because the game
# may be about to define the same targets itself.
function(_assetninja_link_optional target variable)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "HEADER;DEFINE;WITHOUT" "NAMES")
    find_path(${variable}_DIR ${arg_HEADER} HINTS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
    find_library(${variable} NAMES ${arg_NAMES} HINTS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
    mark_as_advanced(${variable}_DIR ${variable})
    if(NOT ${variable}_DIR OR NOT ${variable})
        message(STATUS "AssetNinja: ${arg_WITHOUT}")
        return()
    endif()
    target_include_directories(${target} SYSTEM PRIVATE "${${variable}_DIR}")
    target_link_libraries(${target} PRIVATE "${${variable}}")
    target_compile_definitions(${target} PRIVATE ${arg_DEFINE})
endfunction()
