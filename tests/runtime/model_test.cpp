// Runs seeded random operations on a store and on the model, and compares them after each one.
#include "tests/runtime/model.hpp"
#include "tests/runtime/samples.hpp"
#include "tests/support/catch.hpp"

#include <array>
#include <deque>
#include <map>
#include <random>
#include <set>

using namespace samples;

namespace {

template <class T>
class Simulation {
public:
    explicit Simulation(unsigned seed) : random_(seed) { add(); }

    void step() {
        using S = Simulation;
        static constexpr std::array on_store{&S::add,         &S::reserve,   &S::insert_stable, &S::drop_handle,
                                             &S::drop_handle, &S::drop_lock, &S::drop_lock,     &S::unlock_assets,
                                             &S::edit_all,    &S::update};
        static constexpr std::array on_entry{&S::insert, &S::get_or_insert, &S::remove,     &S::take_handle,
                                             &S::lock,   &S::lock,          &S::try_unlock, &S::hand_off,
                                             &S::edit,   &S::edit_or_clone};
        ++value_;
        if (below(2) == 0) {
            (this->*on_store[below(on_store.size())])();
        } else {
            // Mostly recent entries, so that operations meet on one asset.
            const std::size_t reach = below(4) == 0 ? entries_.size() : std::min<std::size_t>(entries_.size(), 4);
            (this->*on_entry[below(on_entry.size())])(entries_[entries_.size() - 1 - below(reach)]);
        }
        compare();
    }

private:
    struct Entry : ModelSlot {
        AssetId<T> id;
    };

    std::size_t below(std::size_t limit) { return random_() % limit; }

    AssetKey<T> key(const Entry& entry) {
        return entry.is_live && entry.stable_id && below(2) == 0 ? AssetKey<T>(*entry.stable_id) : entry.id;
    }

    Entry& open(AssetId<T> id, std::optional<StableId> stable_id) {
        REQUIRE(std::none_of(entries_.begin(), entries_.end(), [&](const Entry& old) { return old.id == id; }));
        return entries_.emplace_back(Entry{{locked_by_default<T>, stable_id}, id});
    }

    Entry& keep(const Handle<T>& handle, Entry& entry) {
        entry.take_handle();
        handles_.emplace_back(handle, &entry);
        return entry;
    }

    void add() {
        const auto handle = store_.add({value_});
        keep(handle, open(handle.id(), {})).store(value_);
    }

    void reserve() {
        const auto handle = store_.reserve();
        keep(handle, open(handle.id(), {}));
    }

    void insert_stable() {
        const StableId stable_id{below(3), below(3)};
        const auto id = store_.insert(stable_id, {value_}).value();
        const auto known = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
            return entry.is_live && entry.stable_id == stable_id;
        });
        (known == entries_.end() ? open(id, stable_id) : *known).store(value_);
    }

    void insert(Entry& entry) {
        REQUIRE(store_.insert(key(entry), {value_}).has_value() == entry.is_live);
        if (entry.is_live) {
            entry.store(value_);
        }
    }

    void get_or_insert(Entry& entry) {
        const auto result = store_.get_or_insert_with(key(entry), [&] { return T{value_}; });
        if (entry.is_live && !entry.value) {
            entry.store(value_);
            REQUIRE(result->value == value_);
        } else {
            write(result, entry);
        }
    }

    void remove(Entry& entry) {
        auto removed = store_.remove(key(entry));
        REQUIRE(removed.asset.has_value() == entry.is_editable());
        REQUIRE((removed ? removed.get()->value : -1) == (entry.value ? *entry.value : -1));
        if (removed.lock) {
            locks_.emplace_back(removed.lock, entry.value);
        }
        entry.remove();
    }

    void take_handle(Entry& entry) {
        const auto handle = store_.handle(key(entry));
        REQUIRE(static_cast<bool>(handle) == entry.is_live);
        if (handle) {
            keep(handle, entry);
        }
    }

    void drop_handle() {
        if (!handles_.empty()) {
            std::swap(handles_[below(handles_.size())], handles_.back());
            --handles_.back().second->handles;
            handles_.pop_back();
        }
    }

    void hold(const Locked<T>& locked, Entry& entry) {
        REQUIRE(static_cast<bool>(locked) == (entry.value != nullptr));
        if (locked) {
            entry.is_locked = true;
            locks_.emplace_back(locked, entry.value);
        }
    }

    void lock(Entry& entry) { hold(store_.lock(key(entry)), entry); }

    void hand_off(Entry& entry) {
        const auto mode = below(2) == 0 ? HandOff::Share : HandOff::Move;
        hold(store_.hand_off(key(entry), mode), entry);
        if (mode == HandOff::Move) {
            entry.value.reset();
        }
    }

    void drop_lock() {
        if (!locks_.empty()) {
            std::swap(locks_[below(locks_.size())], locks_.back());
            locks_.pop_back();
        }
    }

    void try_unlock(Entry& entry) {
        const auto result = store_.try_unlock(key(entry));
        if (entry.value && !entry.is_held()) {
            REQUIRE(result);
            entry.try_unlock();
        } else {
            REQUIRE(result.error() == (entry.value ? UnlockAssetError::InUse : UnlockAssetError::Missing));
        }
    }

    void unlock_assets() {
        store_.unlock_assets();
        std::for_each(entries_.begin(), entries_.end(), std::mem_fn(&Entry::try_unlock));
    }

    void write(Result<T&, MutableAssetError> result, Entry& entry) {
        if (entry.is_editable()) {
            REQUIRE(result->value == *entry.value);
            result->value = *entry.value = value_;
            entry.modify();
        } else {
            REQUIRE(result.error() == (entry.value ? MutableAssetError::Locked : MutableAssetError::Missing));
        }
    }

    void edit(Entry& entry) { write(store_.get_mut(key(entry)), entry); }

    void edit_or_clone(Entry& entry) {
        if (clonable<T> && entry.is_held()) {
            entry.value = std::make_shared<int>(*entry.value);
        }
        entry.try_unlock();
        write(store_.get_mut_or_clone(key(entry)), entry);
    }

    void edit_all() {
        std::size_t yielded = 0;
        for (auto [id, presence] : store_.items_mut()) {
            ++yielded;
            if (presence.asset) {
                ++presence.asset->value;
            }
        }
        REQUIRE(yielded == store_.size());
        for (Entry& entry : entries_) {
            if (entry.is_editable()) {
                ++*entry.value;
                entry.modify();
            }
        }
    }

    void update() {
        std::map<AssetId<T>, Kinds> expected;
        for (Entry& entry : entries_) {
            entry.update();
            if (!entry.events.empty()) {
                expected[entry.id] = std::exchange(entry.events, {});
            }
        }
        store_.update();
        std::map<AssetId<T>, Kinds> actual;
        for (const auto& event : store_.events()) {
            actual[event.id].push_back(event.kind);
        }
        REQUIRE(actual == expected);
    }

    bool agrees(const Entry& entry) {
        const T* asset = store_.get(key(entry));
        return store_.can_insert(entry.id) == entry.is_live &&
               (entry.value ? asset && asset->value == *entry.value && store_.is_locked(entry.id) == entry.is_locked
                            : !asset);
    }

    void compare() {
        REQUIRE(std::all_of(entries_.begin(), entries_.end(), [&](const Entry& entry) { return agrees(entry); }));
        REQUIRE(
            std::all_of(locks_.begin(), locks_.end(), [](auto& lock) { return lock.first->value == *lock.second; }));

        std::set<AssetId<T>> unlisted;
        for (const Entry& entry : entries_) {
            if (entry.value) {
                unlisted.insert(entry.id);
            }
        }
        REQUIRE(store_.size() == unlisted.size());
        for (const auto id : store_.ids()) {
            REQUIRE(unlisted.erase(id) == 1);
        }
        REQUIRE(unlisted.empty());
    }

    std::mt19937 random_;
    int value_ = 0;
    std::vector<std::pair<Handle<T>, Entry*>> handles_;
    std::vector<std::pair<Locked<T>, std::shared_ptr<int>>> locks_;
    std::deque<Entry> entries_;
    Assets<T> store_; ///< Last, so that the handles and locks outlive it.
};

} // namespace

TEMPLATE_TEST_CASE("random operations agree with the model", "", Mesh, SharedMesh, Sound) {
    for (unsigned seed = 1; seed <= 40; ++seed) {
        CAPTURE(seed);
        Simulation<TestType> simulation(seed);
        for (int step = 0; step < 400; ++step) {
            CAPTURE(step);
            simulation.step();
        }
    }
}
