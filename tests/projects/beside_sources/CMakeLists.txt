# A set of samples that load each compiled shader from beside its source.
cmake_minimum_required(VERSION 3.25)
project(BesideSources NONE)
find_package(AssetNinja REQUIRED)

add_asset_target(shaders ALL SOURCE_DIRS shaders OUTPUT_DIR ${CMAKE_CURRENT_SOURCE_DIR}/shaders)
