#include "gpu.hpp"

#include <atomic>
#include <cstdio>
#include <string>

namespace {

std::atomic<int> message_count = 0;

VKAPI_ATTR VkBool32 VKAPI_CALL print_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                             VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                             const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
    std::fprintf(stderr, "validation: %s\n", data->pMessage);
    ++message_count;
    return VK_FALSE;
}

} // namespace

void check(VkResult result, const char* action) {
    if (result < VK_SUCCESS) {
        throw std::runtime_error(std::string("Vulkan cannot ") + action + ": VkResult " + std::to_string(result));
    }
}

int validation_messages() {
    return message_count;
}

Gpu::Gpu(const std::vector<const char*>& window_extensions, bool validates) {
    create_instance(window_extensions, validates);
    choose_device();
    create_device(!window_extensions.empty());
}

void Gpu::create_instance(std::vector<const char*> extensions, bool validates) {
    const char* layer = "VK_LAYER_KHRONOS_validation";
    const auto hazards = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &hazards};
    if (validates) {
        extensions.insert(extensions.end(),
                          {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME});
    }
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = validates ? &features : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = validates ? 1U : 0U,
                                    .ppEnabledLayerNames = &layer,
                                    .enabledExtensionCount = count_of(extensions),
                                    .ppEnabledExtensionNames = extensions.data()};
    VkInstance instance = VK_NULL_HANDLE;
    check(vkCreateInstance(&info, nullptr, &instance), validates ? "start with the validation layer" : "start");
    instance_ = {instance, [](VkInstance made) { vkDestroyInstance(made, nullptr); }};
    if (!validates) {
        return;
    }

    const auto make = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
    const auto destroy = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"));
    const VkDebugUtilsMessengerCreateInfoEXT listener{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                      .messageSeverity =
                                                          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                          VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                      .pfnUserCallback = print_message};
    VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
    check(make(instance, &listener, nullptr, &messenger), "listen to the validation layer");
    messenger_ = {messenger, [=](VkDebugUtilsMessengerEXT made) { destroy(instance, made, nullptr); }};
}

void Gpu::choose_device() {
    for (VkPhysicalDevice candidate : list<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance())) {
        VkPhysicalDeviceProperties properties{};
        vkGetPhysicalDeviceProperties(candidate, &properties);
        const auto families = list<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, candidate);
        for (family_ = 0; family_ < families.size(); ++family_) {
            if (properties.apiVersion >= VK_API_VERSION_1_3 && (families[family_].queueFlags & VK_QUEUE_GRAPHICS_BIT)) {
                physical_ = candidate;
                std::printf("device: %s\n", properties.deviceName);
                return;
            }
        }
    }
    throw std::runtime_error("no device can draw with Vulkan 1.3");
}

void Gpu::create_device(bool presents) {
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = family_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkPhysicalDeviceVulkan13Features required{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                    .dynamicRendering = VK_TRUE};
    VkPhysicalDeviceFeatures offered{};
    vkGetPhysicalDeviceFeatures(physical_, &offered);
    const char* swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &required,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = presents ? 1U : 0U,
                                  .ppEnabledExtensionNames = &swapchain,
                                  .pEnabledFeatures = &offered};
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(physical_, &info, nullptr, &device), "open the device");
    device_ = {device, [](VkDevice made) { vkDestroyDevice(made, nullptr); }};
    vkGetDeviceQueue(device, family_, 0, &queue_);
}

VkFormatProperties Gpu::properties_of(VkFormat format) const {
    VkFormatProperties properties{};
    vkGetPhysicalDeviceFormatProperties(physical_, format, &properties);
    return properties;
}

Owned<VkFence> Gpu::make_fence() const {
    return create(vkCreateFence, vkDestroyFence, {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
}

void Gpu::wait_for(VkFence fence) const {
    check(vkWaitForFences(device(), 1, &fence, VK_TRUE, UINT64_MAX), "wait for the device");
}

void Gpu::run(const std::function<void(VkCommandBuffer)>& record) const {
    const auto pool = create(vkCreateCommandPool, vkDestroyCommandPool,
                             {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family_});
    const VkCommandBufferAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool.get(), .commandBufferCount = 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    check(vkAllocateCommandBuffers(device(), &allocation, &commands), "allocate commands");
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands, &begin), "record commands");
    record(commands);
    check(vkEndCommandBuffer(commands), "record commands");

    const Owned<VkFence> done = make_fence();
    {
        const VkSubmitInfo submit{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
        const std::scoped_lock lock(queue_mutex_);
        check(vkQueueSubmit(queue_, 1, &submit, done.get()), "submit commands");
    }
    wait_for(done.get());
}

VkResult Gpu::present(const VkPresentInfoKHR& info) const {
    const std::scoped_lock lock(queue_mutex_);
    const VkResult result = vkQueuePresentKHR(queue_, &info);
    check(vkQueueWaitIdle(queue_), "wait for the device");
    return result;
}
