add_library(assetninja_watch STATIC scan_update.cpp watch.cpp watcher.cpp)
target_link_libraries(assetninja_watch PUBLIC assetninja_driver)
_assetninja_tool(assetninja_watch)
