// The Vulkan instance, one device and its queue.
#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <vector>

/// Throws unless `result` is a success.
void check(VkResult result, const char* action);

/// How many warnings and errors the validation layer has printed.
int validation_messages();

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, std::function<void(Handle)>>;

template <class Container>
uint32_t count_of(const Container& items) {
    return static_cast<uint32_t>(std::size(items));
}

/// What one of Vulkan's functions that end with a count and an array lists.
template <class Item, class Function, class... Arguments>
std::vector<Item> list(Function function, Arguments... arguments) {
    uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<Item> items(count);
    function(arguments..., &count, items.data());
    return items;
}

/// Any thread may use it.
class Gpu {
public:
    /// Without `window_extensions` it cannot present.
    Gpu(const std::vector<const char*>& window_extensions, bool validates);

    VkInstance instance() const { return instance_.get(); }
    VkPhysicalDevice physical() const { return physical_; }
    VkDevice device() const { return device_.get(); }
    VkFormatProperties properties_of(VkFormat format) const;

    template <class Info, class Handle>
    Owned<Handle> create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                         void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                         const std::type_identity_t<Info>& info) const {
        Handle handle = VK_NULL_HANDLE;
        check(make(device(), &info, nullptr, &handle), "make an object");
        return {handle, [owner = device(), destroy](Handle made) { destroy(owner, made, nullptr); }};
    }

    Owned<VkFence> make_fence() const;
    void wait_for(VkFence fence) const;

    /// Submits the commands that `record` records, and waits for them.
    void run(const std::function<void(VkCommandBuffer)>& record) const;

    /// Returns once the queue has done with it.
    VkResult present(const VkPresentInfoKHR& info) const;

private:
    void create_instance(std::vector<const char*> extensions, bool validates);
    void choose_device();
    void create_device(bool presents);

    Owned<VkInstance> instance_;
    Owned<VkDebugUtilsMessengerEXT> messenger_;
    VkPhysicalDevice physical_ = VK_NULL_HANDLE;
    uint32_t family_ = 0;
    Owned<VkDevice> device_;
    VkQueue queue_ = VK_NULL_HANDLE;
    mutable std::mutex queue_mutex_;
};
