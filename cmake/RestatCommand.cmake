# add_restat_command. docs/cmake.md is its manual.

include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/AssetCommand.cmake")

# The user's commands go between two of ours, and not inside one, so that they mean what they would have meant anyway.
function(add_restat_command)
    set(others COMMAND COMMENT DEPENDS DEPFILE IMPLICIT_DEPENDS JOB_POOL JOB_SERVER_AWARE MAIN_DEPENDENCY
        WORKING_DIRECTORY)
    set(flags CODEGEN COMMAND_EXPAND_LISTS DEPENDS_EXPLICIT_ONLY USES_TERMINAL VERBATIM)
    cmake_parse_arguments(PARSE_ARGV 0 arg "${flags}" "" "BYPRODUCTS;OUTPUT;${others}")
    if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_OUTPUT OR NOT DEFINED arg_COMMAND)
        message(FATAL_ERROR "add_restat_command takes the arguments of add_custom_command(OUTPUT ... COMMAND ...).")
    endif()

    set(outputs "")
    foreach(output IN LISTS arg_OUTPUT arg_BYPRODUCTS)
        if(NOT output MATCHES "^\\$<")
            cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
        endif()
        list(APPEND outputs "${output}")
    endforeach()
    string(MD5 name "${outputs}")
    _assetninja_config_folder(config)
    set(notes "${CMAKE_CURRENT_BINARY_DIR}/.assetninja${config}/${name}.restat")

    set(arguments "")
    math(EXPR last "${ARGC} - 1")
    foreach(index RANGE ${last})
        _assetninja_append_quoted(arguments "${ARGV${index}}")
    endforeach()
    set(step "$<TARGET_FILE:AssetNinja::step>")
    cmake_language(EVAL CODE "add_custom_command(COMMAND \${step} note-outputs \${notes} \${outputs}
        ${arguments} COMMAND \${step} restat \${notes})")
endfunction()
