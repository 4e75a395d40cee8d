# A game that ships all of its data in one archive, which another program writes.
cmake_minimum_required(VERSION 3.25)
project(Archive NONE)
find_package(AssetNinja REQUIRED)

add_asset_command(map PATTERNS *.map OUTPUTS <DIR>/<STEM>.bin
    COMMAND sort <SOURCE> STDOUT <OUTPUT>)
add_asset_command(archive INPUTS ** OUTPUTS data.zip
    COMMAND ${CMAKE_COMMAND} -E tar cf <OUTPUT> --format=zip --mtime=2000-01-01 -- <INPUT_PATHS>
    WORKING_DIRECTORY <INPUT_DIR>)
add_asset_target(data ALL SOURCE_DIRS data BUILDERS map archive copy)
install_assets(data DESTINATION share/game PRODUCTS data.zip)
