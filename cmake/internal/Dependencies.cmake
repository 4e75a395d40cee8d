# The libraries that the pipeline cannot do without. A stock builder looks for its own.

find_package(Threads REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(CLI11 2 REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(FlatBuffers REQUIRED)
find_package(CURL 7.87 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_path(ASSETNINJA_PROTOZERO_DIR protozero/pbf_reader.hpp REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(assetninja_uv REQUIRED IMPORTED_TARGET libuv>=1.44)
pkg_check_modules(assetninja_xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
pkg_check_modules(assetninja_utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(assetninja_zstd REQUIRED IMPORTED_TARGET libzstd>=1.4)
