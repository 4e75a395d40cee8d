# tests/art finds this Python, if the builders that the viewer needs are there.
if(ASSETNINJA_SLOW_TESTS AND ASSETNINJA_PYTHON_WITH_PILLOW)
    file(GLOB lavapipe /usr/share/vulkan/icd.d/lvp_icd*.json)
    list(JOIN lavapipe : lavapipe)
    add_test(NAME viewer COMMAND "${ASSETNINJA_PYTHON_WITH_PILLOW}" -B -m unittest viewer_test
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(viewer PROPERTIES COST 100 ENVIRONMENT
        "ASSETNINJA_PREFIX=${AssetNinja_BINARY_DIR}/prefix;CXX=${CMAKE_CXX_COMPILER};VK_ICD_FILENAMES=${lavapipe}")
endif()
