// What a store should do, written for plainness: it never reuses a slot, and goes through everything each frame.
#pragma once

#include <assetninja/assets/asset_event.hpp>

#include <memory>
#include <vector>

namespace samples {

/// All that has ever had one id.
struct ModelSlot {
    using Kind = assetninja::AssetEventKind;

    bool locked_by_default = false;
    std::optional<assetninja::StableId> stable_id;
    std::shared_ptr<int> value; ///< Shared with the holders of locks.
    int handles = 0;
    bool is_live = true;
    bool is_locked = false;
    bool is_announced = false;
    bool had_handle = false; ///< At some time since the last Unused.
    std::vector<Kind> events;

    bool is_held() const { return value.use_count() > 1; }
    bool is_editable() const { return value && !(locked_by_default ? is_held() : is_locked); }

    void take_handle() {
        ++handles;
        had_handle = true;
    }

    void store(int next) {
        value = std::make_shared<int>(next);
        is_locked = locked_by_default;
        if (is_announced) {
            modify();
        } else {
            events.push_back(Kind::Added);
        }
        is_announced = true;
    }

    void modify() {
        if (events.empty() || events.back() != Kind::Modified) {
            events.push_back(Kind::Modified);
        }
    }

    void try_unlock() {
        if (!is_held()) {
            is_locked = locked_by_default;
        }
    }

    void remove() {
        if (is_announced) {
            events.push_back(Kind::Removed);
        }
        value.reset();
        is_announced = false;
        is_live = had_handle;
    }

    void update() {
        if (had_handle && handles == 0) {
            had_handle = false;
            events.push_back(Kind::Unused);
            if (!stable_id || !is_announced) {
                remove();
            }
        }
        try_unlock();
    }
};

} // namespace samples
