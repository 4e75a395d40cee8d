# The package that find_package(AssetNinja) finds after `cmake --install`.

include(CMakePackageConfigHelpers)

set(missing_builders "")
if(ASSETNINJA_TOOLS)
    _assetninja_stock_names(stock)
    foreach(builder IN LISTS stock)
        if(NOT TARGET AssetNinja::builder_${builder})
            foreach(property ASSETNINJA_MISSING_${builder} ASSETNINJA_PATTERNS_${builder})
                get_property(value GLOBAL PROPERTY ${property})
                string(APPEND missing_builders "    set_property(GLOBAL PROPERTY ${property} [=[${value}]=])\n")
            endforeach()
        endif()
    endforeach()
endif()

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/AssetNinja")
configure_package_config_file("${CMAKE_CURRENT_LIST_DIR}/AssetNinjaConfig.cmake.in" package/AssetNinjaConfig.cmake
    INSTALL_DESTINATION "${package_dir}" PATH_VARS CMAKE_INSTALL_DATADIR
    NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(package/AssetNinjaConfigVersion.cmake COMPATIBILITY SameMajorVersion)

install(EXPORT AssetNinjaTargets NAMESPACE AssetNinja:: DESTINATION "${package_dir}")
install(DIRECTORY "${AssetNinja_BINARY_DIR}/package/" DESTINATION "${package_dir}")
install(DIRECTORY cmake/ DESTINATION "${package_dir}" PATTERN internal EXCLUDE)
