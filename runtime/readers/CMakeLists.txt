include(Readers.cmake)

_assetninja_add_readers(assetninja_readers)
if(TARGET assetninja_readers)
    add_library(AssetNinja::readers ALIAS assetninja_readers)
    target_include_directories(assetninja_readers PUBLIC include)
    _assetninja_check(assetninja_readers)
    if(NOT AssetNinja_IS_TOP_LEVEL)
        set_target_properties(assetninja_readers PROPERTIES SYSTEM ON)
    endif()
endif()

if(ASSETNINJA_INSTALL)
    install(DIRECTORY include/ TYPE INCLUDE)
    install(DIRECTORY ./ DESTINATION "${CMAKE_INSTALL_DATADIR}/assetninja/readers"
        PATTERN include EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
endif()
