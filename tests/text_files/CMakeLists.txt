# The text files that users write, through real builds. These tests share the Python and the support of ../art.

if(NOT ASSETNINJA_PYTHON_WITH_PILLOW OR NOT TARGET AssetNinja::builder_shader)
    return()
endif()

foreach(name IN ITEMS saved_forms schemas)
    add_test(NAME text_files.${name} COMMAND "${ASSETNINJA_PYTHON_WITH_PILLOW}" -B -m unittest ${name}_test
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_property(TEST text_files.${name} PROPERTY ENVIRONMENT
        "ASSETNINJA_PREFIX=${AssetNinja_BINARY_DIR}/prefix" "PYTHONPATH=${AssetNinja_SOURCE_DIR}/tests/art")
endforeach()
