add_executable(assetninja
    build.cpp
    cache.cpp
    catalog.cpp
    main.cpp
    subcommand.cpp)
target_link_libraries(assetninja PRIVATE assetninja_driver CLI11::CLI11)
target_compile_definitions(assetninja PRIVATE ASSETNINJA_VERSION="${AssetNinja_VERSION}")
_assetninja_tool(assetninja)
_assetninja_export(assetninja cli)
