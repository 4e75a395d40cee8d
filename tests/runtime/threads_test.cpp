// These check values in any build. Under ThreadSanitizer they also check ordering, so workers send nothing back to
// the store's thread but through the handles and locks themselves: anything else would hide a missing barrier.
#include "tests/runtime/samples.hpp"
#include "tests/support/catch.hpp"

#include <algorithm>
#include <atomic>
#include <random>
#include <thread>

using namespace samples;

namespace {

template <class T>
void stamp(T& mesh, int value) {
    mesh.value = value;
    std::fill(mesh.vertices.begin(), mesh.vertices.end(), value);
}

template <class T>
bool has_stamp(const T& mesh, int value) {
    return mesh.value == value && std::count(mesh.vertices.begin(), mesh.vertices.end(), value) == 8;
}

template <class T>
struct Job {
    Handle<T> handle;
    Locked<T> mesh;
    int value;
};

/// Copies, reads and drops each job's handle and lock.
template <class T>
void work(std::vector<Job<T>> jobs, std::atomic<int>& wrong_reads) {
    for (; !jobs.empty(); jobs.pop_back()) {
        const Job<T> copy{jobs.back().handle, jobs.back().mesh.share("worker"), jobs.back().value};
        if (!has_stamp(*copy.mesh, copy.value)) {
            wrong_reads.fetch_add(1, std::memory_order_relaxed);
        }
        std::this_thread::yield();
    }
}

template <class T>
void disturb(Assets<T>& meshes, Handle<T>& handle, std::mt19937& random) {
    switch (random() % 6) {
    case 0:
        handle = meshes.add({});
        break;
    case 1:
        meshes.remove(handle);
        REQUIRE(meshes.insert(handle, {}));
        break;
    case 2:
        meshes.update();
        break;
    case 3:
        handle = meshes.handle(std::exchange(handle, {}).id());
        break;
    case 4:
        if (meshes.try_unlock(handle)) {
            stamp(*meshes.get_mut(handle), -1);
        }
        break;
    default:
        stamp(*meshes.get_mut_or_clone(handle), static_cast<int>(random() % 1000));
    }
}

} // namespace

TEMPLATE_TEST_CASE("an edit after unlocking comes after the last holder's reads", "", Mesh, SharedMesh) {
    Assets<TestType> meshes;
    const auto handle = meshes.add({});
    std::atomic<int> wrong_reads = 0;
    for (int round = 0; round < 50; ++round) {
        const std::jthread worker(work<TestType>, std::vector{Job<TestType>{{}, meshes.lock(handle), round}},
                                  std::ref(wrong_reads));
        while (!meshes.try_unlock(handle)) {
            std::this_thread::yield();
        }
        stamp(*meshes.get_mut(handle), round + 1);
    }
    CHECK(wrong_reads == 0);
}

TEMPLATE_TEST_CASE("many workers read and drop while the store changes, and after it has gone", "", Mesh, SharedMesh) {
    std::mt19937 random(1);
    std::atomic<int> wrong_reads = 0;
    for (int round = 0; round < 10; ++round) {
        std::vector<std::jthread> workers;
        Assets<TestType> meshes;
        std::vector<Handle<TestType>> handles(32);
        std::generate(handles.begin(), handles.end(), [&] { return meshes.add({}); });

        while (workers.size() < 16) {
            std::vector<Job<TestType>> jobs;
            jobs.reserve(handles.size());
            for (const auto& handle : handles) {
                jobs.push_back({handle, meshes.lock(handle), meshes.get(handle)->value});
            }
            workers.emplace_back(work<TestType>, std::move(jobs), std::ref(wrong_reads));
            for (int i = 0; i < 50; ++i) {
                disturb(meshes, handles[random() % handles.size()], random);
            }
        }
        if (round % 2 == 0) {
            handles.clear();
            workers.clear();
            meshes.update();
            CHECK(meshes.empty());
        }
    }
    CHECK(wrong_reads == 0);
}
