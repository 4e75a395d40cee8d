# The manual's snippets, command lines and links, taken from the Markdown files themselves.

if(NOT ASSETNINJA_PYTHON_WITH_PILLOW OR NOT TARGET AssetNinja::builder_shader OR NOT TARGET AssetNinja::readers)
    return()
endif()

foreach(name IN ITEMS pages porting projects)
    add_test(NAME docs.${name} COMMAND "${ASSETNINJA_PYTHON_WITH_PILLOW}" -B -m unittest ${name}_test
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_property(TEST docs.${name} PROPERTY ENVIRONMENT "ASSETNINJA_PREFIX=${AssetNinja_BINARY_DIR}/prefix"
        "CXX=${CMAKE_CXX_COMPILER}")
endforeach()
