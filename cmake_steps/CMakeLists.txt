add_executable(assetninja_step
    catalog_of.cpp clean.cpp cpp_text.cpp embed.cpp headers.cpp ids.cpp install.cpp main.cpp restat.cpp)
target_link_libraries(assetninja_step PRIVATE assetninja_driver)
set_target_properties(assetninja_step PROPERTIES OUTPUT_NAME assetninja-step)
_assetninja_tool(assetninja_step)
_assetninja_export(assetninja_step step)
