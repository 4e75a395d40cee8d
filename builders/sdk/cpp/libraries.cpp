#include "builders/sdk/cpp/libraries.hpp"

#include <cstring>

#ifdef __linux__
#include <link.h>
#endif

namespace assetninja::sdk {

std::vector<std::string> loaded_libraries() {
    std::vector<std::string> paths;
#ifdef __linux__
    const auto add = [](dl_phdr_info* library, size_t /*size*/, void* list) {
        if (std::strchr(library->dlpi_name, '/') != nullptr) { // the program and the kernel's library have no path
            static_cast<std::vector<std::string>*>(list)->emplace_back(library->dlpi_name);
        }
        return 0;
    };
    dl_iterate_phdr(add, &paths);
#endif
    return paths;
}

} // namespace assetninja::sdk
