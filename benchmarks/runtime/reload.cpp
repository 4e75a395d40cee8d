// The game's half of the hot reload benchmark. Usage: reload <products folder> <product path>
//
// It prints the median time to open the catalog and look that product up. Then it loads the product and 3,000 others,
// prints "ready", and updates every millisecond until its standard input ends. For each modified event of the product
// it prints the system clock's time, in nanoseconds.

#include <assetninja/asset_server.hpp>
#include <assetninja/formats/catalog.hpp>
#include <assetninja/loader/catalog_reader.hpp>

#include <atomic>
#include <chrono>
#include <iostream>
#include <set>
#include <thread>

namespace {

using namespace assetninja;
using Bytes = std::vector<std::byte>;

constexpr std::uint32_t other_products = 3000;

[[noreturn]] void fail(const std::string& message) {
    std::cerr << "reload: error: " << message << '\n';
    std::exit(1);
}

template <class Value>
Value must(const Result<Value, LoadError>& result) {
    if (!result) {
        fail(result.error().message);
    }
    return result.value();
}

double median_milliseconds_to_open(const std::filesystem::path& catalog, const std::string& path) {
    std::vector<double> times(101);
    for (double& time : times) {
        const auto start = std::chrono::steady_clock::now();
        if (!must(must(CatalogReader::open(catalog)).find(path))) {
            fail("the catalog has no product '" + path + "'");
        }
        time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

/// That product, and then others from all over the catalog.
std::vector<ProductInfo> choose_products(const CatalogReader& catalog, const std::string& path) {
    std::vector<ProductInfo> products{*must(catalog.find(path))};
    const std::uint32_t count = std::min(other_products, catalog.size());
    for (std::uint64_t i = 0; i < count; ++i) {
        products.push_back(must(catalog.at(static_cast<std::uint32_t>(i * catalog.size() / count))));
    }
    return products;
}

std::vector<Handle<Bytes>> load_all(AssetServer& server, const std::vector<ProductInfo>& products) {
    std::set<std::string> types;
    std::vector<Handle<Bytes>> handles;
    for (const ProductInfo& product : products) {
        if (types.insert(product.type).second) {
            server.add_loader<Bytes>(product.type, [](LoadContext& context) { return context.take_bytes(); });
        }
        handles.push_back(server.load<Bytes>(product.path));
    }
    server.finish();
    for (const Handle<Bytes>& handle : handles) {
        if (server.state(handle) != LoadState::Loaded) {
            fail(server.error(handle));
        }
    }
    return handles;
}

} // namespace

int main(int count, char** arguments) {
    if (count != 3) {
        fail("usage: reload <products folder> <product path>");
    }
    const std::filesystem::path folder = arguments[1];
    const std::filesystem::path catalog = folder / formats::catalog_file_name;
    const double time_to_open = median_milliseconds_to_open(catalog, arguments[2]);
    std::cout << "open " << std::fixed << time_to_open << " ms\n";

    AssetServer server;
    must(server.mount(folder));
    const auto handles = load_all(server, choose_products(must(CatalogReader::open(catalog)), arguments[2]));
    std::cout << "ready\n" << std::flush;

    std::atomic<bool> has_input = true;
    std::cin.tie(nullptr);
    std::thread reader([&] {
        std::cin.ignore(std::numeric_limits<std::streamsize>::max());
        has_input = false;
    });
    for (; has_input; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
        server.update();
        for (const AssetEvent<Bytes>& event : server.assets<Bytes>().events()) {
            if (event.kind == AssetEventKind::Modified && event.id == handles.front().id()) {
                const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
                std::cout << now.count() << '\n' << std::flush;
            }
        }
    }
    reader.join();
}
