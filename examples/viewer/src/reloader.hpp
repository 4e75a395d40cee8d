// Keeps a stage up to date with the products. Each new one is uploaded on a worker, while the old one is drawn.
#pragma once

#include "stage.hpp"

#include <future>

class Reloader {
public:
    Reloader(const Gpu& gpu, const std::filesystem::path& products, const std::string& model);

    /// Once a frame. Returns whether there is a new stage. After an error, which it prints, the old one stays.
    bool update();

    /// Null until the first has arrived.
    const Stage* stage() const { return stage_.get(); }

    bool has_had_errors() const { return has_had_errors_; }

private:
    void start_upload();
    void report(const std::string& error);

    const Gpu& gpu_;
    assetninja::AssetServer server_;
    Subject subject_;
    std::unique_ptr<Stage> stage_;
    std::future<std::unique_ptr<Stage>> upload_; ///< It reads `stage_`, and waits when it is destroyed.
    bool is_outdated_ = true;
    bool has_had_errors_ = false;
};
