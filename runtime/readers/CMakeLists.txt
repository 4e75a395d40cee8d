include(Readers.cmake)

_assetninja_add_readers(assetninja_readers)
if(TARGET assetninja_readers)
    target_include_directories(assetninja_readers PUBLIC include)
    _assetninja_check(assetninja_readers)
endif()
_assetninja_export_as_source(readers)
