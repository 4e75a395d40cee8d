#include "tests/fuzz/fuzz.hpp"

#include <cstdio>
#include <cstdlib>

namespace assetninja::fuzz {

namespace fs = std::filesystem;

std::optional<std::string> try_input(std::string_view bytes) {
    try {
        run(bytes);
        return std::nullopt;
    } catch (const Error& error) {
        return error.what();
    }
}

void require(bool holds, const char* what) {
    if (!holds) {
        std::fprintf(stderr, "does not hold: %s\n", what);
        std::abort();
    }
}

std::vector<std::string> split(std::string_view text, std::string_view separator) {
    std::vector<std::string> pieces;
    for (size_t end = 0; end != std::string_view::npos;) {
        end = text.find(separator);
        pieces.emplace_back(text.substr(0, end));
        text.remove_prefix(std::min(text.size(), pieces.back().size() + separator.size()));
    }
    return pieces;
}

std::string take_line(std::string_view& text) {
    std::string line(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    return line;
}

const fs::path& scratch_folder() {
    static const struct Folder {
        Folder() {
            std::string name = fs::temp_directory_path() / "assetninja-fuzz-XXXXXX";
            require(mkdtemp(name.data()) != nullptr, "there is a scratch folder");
            path = name;
        }

        ~Folder() {
            std::error_code ignored;
            fs::remove_all(path, ignored);
        }

        fs::path path;
    } folder;
    return folder.path;
}

std::string write_scratch(const std::string& name, std::string_view bytes) {
    const fs::path file = scratch_folder() / name;
    fs::create_directories(file.parent_path());
    fs::remove(file); // ext4 flushes a file that is truncated and written again
    sdk::write_file(file, bytes);
    return file;
}

sdk::Request make_request(const std::string& source, std::string_view bytes, const std::string& settings) {
    return {source, write_scratch(source, bytes), {scratch_folder()}, "desktop", Value::parse(settings, "settings")};
}

sdk::ProcessJob make_job_request(const sdk::Request& request, const sdk::Job& job) {
    sdk::ProcessJob process{request, job};
    for (const sdk::Product& product : job.products) {
        process.outputs[product.sub_id] = write_scratch("output " + std::to_string(process.outputs.size()), "");
    }
    return process;
}

void throw_errors(const sdk::Request& request) {
    for (const Diagnostic& diagnostic : request.diagnostics) {
        if (diagnostic.severity == Severity::error) {
            throw Error(diagnostic.message);
        }
    }
}

} // namespace assetninja::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    assetninja::fuzz::try_input({reinterpret_cast<const char*>(data), size});
    return 0;
}
