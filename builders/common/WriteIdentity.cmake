# Writes identity.cpp from FILES, PATTERNS and JSON_VERSION. The digest has no path and no carriage return in it, so
# that every checkout on every system gives the same.

set(hashes "")
foreach(file IN LISTS FILES)
    file(READ "${file}" text)
    string(REPLACE "\r" "" text "${text}")
    string(SHA256 hash "${text}")
    string(APPEND hashes "${hash}")
endforeach()
string(SHA256 digest "${hashes}")
string(SUBSTRING "${digest}" 0 32 digest)

list(TRANSFORM PATTERNS REPLACE ".+" "\"\\0\"")
list(JOIN PATTERNS ", " patterns)

file(WRITE identity.cpp "#include \"builders/common/stock.hpp\"

std::string assetninja::stock::version() {
    return \"${digest}, nlohmann/json ${JSON_VERSION}\";
}

std::vector<std::string> assetninja::stock::patterns() {
    return {${patterns}};
}
")
