foreach(needed IN ITEMS audio material model pack shader texture)
    if(NOT TARGET AssetNinja::builder_${needed} OR NOT TARGET AssetNinja::readers)
        return()
    endif()
endforeach()

_assetninja_test(release SOURCES release_test.cpp LIBRARIES test_project)
