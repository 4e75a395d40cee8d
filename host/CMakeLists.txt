add_library(assetninja_host STATIC host.cpp protocol.cpp)
target_link_libraries(assetninja_host PUBLIC assetninja_core)
_assetninja_tool(assetninja_host)
