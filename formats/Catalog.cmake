# The catalog's reader and writer for the tools, as <catalog_generated.h>.

find_program(ASSETNINJA_FLATC flatc REQUIRED)
set(folder "${AssetNinja_BINARY_DIR}/formats")
add_custom_command(OUTPUT "${folder}/catalog_generated.h"
    COMMAND "${ASSETNINJA_FLATC}" --cpp -o "${folder}" "${CMAKE_CURRENT_LIST_DIR}/catalog.fbs"
    DEPENDS "${CMAKE_CURRENT_LIST_DIR}/catalog.fbs" VERBATIM)
add_library(assetninja_catalog INTERFACE "${folder}/catalog_generated.h")
target_include_directories(assetninja_catalog SYSTEM INTERFACE "${folder}")
target_link_libraries(assetninja_catalog INTERFACE assetninja_formats flatbuffers::flatbuffers
    PkgConfig::assetninja_xxhash)
