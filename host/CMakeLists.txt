add_library(assetninja_host STATIC access_log.cpp builder_process.cpp declared.cpp environment.cpp host.cpp idle_processes.cpp protocol.cpp)
target_link_libraries(assetninja_host PUBLIC assetninja_core)
_assetninja_tool(assetninja_host)
