cmake_minimum_required(VERSION 3.25)
project(Permutations CXX)
find_package(AssetNinja REQUIRED)

add_executable(engine main.cpp)
target_compile_features(engine PRIVATE cxx_std_20)

add_asset_target(kernels SOURCE_DIRS shaders)
target_embed_assets(engine kernels)
