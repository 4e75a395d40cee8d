cmake_minimum_required(VERSION 3.25)
project(Game CXX)
find_package(AssetNinja 0.1 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_asset_builder(sign SCRIPT tools/sign.py)
add_asset_command(shout PATTERNS *.quiet OUTPUTS <DIR>/<STEM>.loud TYPES loud
    COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/tools/shout.py <SOURCE> <OUTPUT> <SETTING:end=.>)
add_asset_target(game_assets SOURCE_DIRS assets BUILDERS sign shout stock SETTINGS shout.end=!)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE AssetNinja::readers)
target_link_assets(game game_assets ASSET_IDS)
