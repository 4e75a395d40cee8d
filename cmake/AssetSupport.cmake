# What AssetNinja's CMake functions share.

include_guard(GLOBAL)

# Holds what only the end of configuring can know, for generator expressions to read.
add_library(_assetninja_project INTERFACE IMPORTED GLOBAL)

# The stock builders in the order that they are offered a source.
function(_assetninja_stock_names variable)
    set(${variable} shader material texture model audio pack copy PARENT_SCOPE)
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
        if(NOT keyword MATCHES "^(DEPENDS|EXCLUDE|INCLUDE_DIRS|SETTINGS)$") # these may be given an empty variable
            message(FATAL_ERROR "${function}(${name}): ${keyword} needs a value.")
        endif()
    endforeach()
endfunction()

# Appends to `records` in the format that generator/target.cpp reads.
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
