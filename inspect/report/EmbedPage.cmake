# Puts the style sheet and the scripts among PARTS into the page, and writes its bytes to OUTPUT as a C++ list.

foreach(part IN LISTS PARTS)
    cmake_path(GET part EXTENSION kind)
    file(READ "${part}" text)
    string(APPEND all${kind} "${text}")
endforeach()
string(REPLACE "{{style}}" "${all.css}" page "${all.html}")
string(REPLACE "{{script}}" "${all.js}" page "${page}")
string(HEX "${page}" bytes)
string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
file(WRITE "${OUTPUT}" "${bytes}\n")
