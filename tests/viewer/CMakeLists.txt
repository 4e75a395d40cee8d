# tests/art finds this Python, if the builders that the examples need are there.
if(ASSETNINJA_SLOW_TESTS AND ASSETNINJA_PYTHON_WITH_PILLOW)
    file(GLOB lavapipe /usr/share/vulkan/icd.d/lvp_icd*.json)
    list(JOIN lavapipe : lavapipe)
    foreach(name IN ITEMS meadow viewer)
        add_test(NAME ${name} COMMAND "${ASSETNINJA_PYTHON_WITH_PILLOW}" -B -m unittest ${name}_test
            WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    endforeach()
    set_tests_properties(meadow viewer PROPERTIES COST 100 ENVIRONMENT
        "ASSETNINJA_PREFIX=${AssetNinja_BINARY_DIR}/prefix;CXX=${CMAKE_CXX_COMPILER};VK_ICD_FILENAMES=${lavapipe}")
endif()
