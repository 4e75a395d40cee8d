#include "reloader.hpp"

#include <cstdio>

Reloader::Reloader(const Gpu& gpu, const std::filesystem::path& products, const std::string& model)
    : gpu_(gpu), subject_(server_, model) {
    readers::add_stock_loaders(server_);
    if (const auto mounted = server_.mount(products); !mounted) {
        throw std::runtime_error(mounted.error().message);
    }
}

bool Reloader::update() {
    server_.update();
    for (const assetninja::LoadEvent& event : server_.events()) {
        if (event.kind == assetninja::LoadEventKind::Loaded) {
            is_outdated_ = true;
        } else {
            report(event.message);
        }
    }
    try {
        if (!upload_.valid() && std::exchange(is_outdated_, false)) {
            start_upload();
        }
        if (upload_.valid() && upload_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
            stage_ = upload_.get();
            return true;
        }
    } catch (const std::exception& error) {
        report(error.what());
    }
    return false;
}

void Reloader::start_upload() {
    if (std::optional<Snapshot> snapshot = subject_.snapshot()) {
        upload_ = std::async(std::launch::async, [this, locks = std::move(*snapshot)] {
            return std::make_unique<Stage>(gpu_, locks, stage_.get());
        });
    }
}

void Reloader::report(const std::string& error) {
    std::fprintf(stderr, "error: %s\n", error.c_str());
    has_had_errors_ = true;
}
