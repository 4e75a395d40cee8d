# The functions that users call. They keep these policies wherever they are called from.

cmake_policy(PUSH)
cmake_policy(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/AssetBuilder.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AssetCommand.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AssetInstall.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AssetLink.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AssetTarget.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/RestatCommand.cmake")
cmake_policy(POP)
