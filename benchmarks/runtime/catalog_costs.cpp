// What a new catalog costs a game in the update that meets it. Usage: catalog_costs [<loaded assets>]

#include "formats/catalog_writer.hpp"

#include <assetninja/asset_server.hpp>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <map>
#include <random>

namespace {

using namespace assetninja;
namespace fs = std::filesystem;

catalog::Digest digest_of(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.high64, hash.low64};
}

std::string source_name(std::size_t number) {
    return "levels/zone_" + std::to_string(number / 500) + "/props/prop_" + std::to_string(number) + ".material";
}

/// A folder of products, each of which depends on the first.
class Output {
public:
    Output() = default;
    Output(const Output&) = delete;
    ~Output() {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }

    void write(const std::string& source, const std::string& bytes) {
        fs::create_directories((folder / source).parent_path());
        std::ofstream(folder / source) << bytes;
        bytes_by_source[source] = bytes;
    }

    void publish() const {
        CatalogWriter writer(bytes_by_source.size());
        for (const auto& [source, bytes] : bytes_by_source) {
            CatalogWriter::Entry entry{digest_of(source), 0, source, source, "file", "", bytes.size(),
                                       digest_of(bytes)};
            if (source != source_name(0)) {
                entry.dependencies.emplace_back(digest_of(source_name(0)), 0);
            }
            writer.add(entry);
        }
        std::ofstream(folder / "draft", std::ios::binary) << writer.finish();
        fs::rename(folder / "draft", folder / formats::catalog_file_name);
    }

    const fs::path folder = fs::temp_directory_path() / ("catalog-costs-" + std::to_string(std::random_device()()));
    std::map<std::string, std::string> bytes_by_source;
};

/// Updates until `is_done`, and returns the time of the longest update.
double longest_update(AssetServer& server, const std::function<bool()>& is_done) {
    std::chrono::duration<double, std::milli> longest{};
    do {
        const auto start = std::chrono::steady_clock::now();
        server.update();
        longest = std::max<decltype(longest)>(longest, std::chrono::steady_clock::now() - start);
    } while (!is_done());
    return longest.count();
}

} // namespace

int main(int count, char** arguments) {
    const std::size_t assets = count > 1 ? std::stoul(arguments[1]) : 100'000;
    Output output;
    for (std::size_t i = 0; i < assets; ++i) {
        output.write(source_name(i), "");
    }
    output.publish();

    AssetServer server;
    server.mount(output.folder).value();
    server.add_loader<std::size_t>("file", [](LoadContext& context) { return context.bytes().size(); });
    const auto load = [&](const std::string& source) {
        const catalog::Digest id = digest_of(source);
        return server.load<std::size_t>(ProductKey{{id.high(), id.low()}, 0});
    };
    std::vector<Handle<std::size_t>> handles;
    handles.reserve(assets);
    for (const auto& [source, bytes] : output.bytes_by_source) {
        handles.push_back(load(source));
    }
    server.finish();
    server.update();

    std::map<std::string, std::vector<double>> times;
    for (std::size_t turn = 0; turn < 21; ++turn) {
        const std::string source = source_name(turn * assets / 21) + ".new";
        const Handle<std::size_t> handle = load(source);
        server.finish();
        for (const auto& [change, bytes] : {std::pair("added", "first"), {"edited", "second"}, {"removed", ""}}) {
            const std::size_t size = std::strlen(bytes);
            if (size == 0) {
                output.bytes_by_source.erase(source);
            } else {
                output.write(source, bytes);
            }
            output.publish();
            const auto has_arrived = [&] { return (server.get(handle) ? *server.get(handle) : 0) == size; };
            times[change].push_back(longest_update(server, has_arrived));
        }
    }

    std::printf("\nThe longest update after a build, with %zu assets loaded: median and worst of 21, in ms\n", assets);
    for (auto& [change, milliseconds] : times) {
        std::ranges::sort(milliseconds);
        std::printf("  a product is %-8s %8.2f %8.2f\n", change.c_str(), milliseconds[10], milliseconds.back());
    }
}
