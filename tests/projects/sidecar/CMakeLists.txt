# A game whose font compiler reads a sidecar, and chooses the names of its outputs and of its depfile.
cmake_minimum_required(VERSION 3.25)
project(Sidecar NONE)
find_package(AssetNinja REQUIRED)

add_asset_command(font PATTERNS *.font
    OUTPUTS <DIR>/<STEM>.metrics
    COLLECT <DIR>/<STEM>-*.page
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/tools/fontc.sh <NAME> <OUTPUT_DIR>
    WORKING_DIRECTORY <SOURCE_DIR>
    DEPFILE <OUTPUT_DIR>/<STEM>.deps
    VERBATIM)
add_asset_target(fonts ALL SOURCE_DIRS fonts BUILDERS font)
