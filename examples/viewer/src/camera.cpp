#include "camera.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <bit>

void Camera::include(const readers::Mesh::Primitive& primitive, const readers::Matrix& world) {
    for (int corner = 0; corner < 8; ++corner) {
        glm::vec4 point(1);
        for (int axis = 0; axis < 3; ++axis) {
            point[axis] = ((corner >> axis & 1) != 0 ? primitive.most : primitive.least)[axis];
        }
        point = std::bit_cast<glm::mat4>(world) * point;
        for (int axis = 0; axis < 3; ++axis) {
            least_[axis] = std::min(least_[axis], point[axis]);
            most_[axis] = std::max(most_[axis], point[axis]);
        }
    }
}

Camera::View Camera::view(float angle, float aspect_ratio) const {
    const auto least = std::bit_cast<glm::vec3>(least_);
    const auto most = std::bit_cast<glm::vec3>(most_);
    const glm::vec3 size = most - least;
    const glm::vec3 target = glm::mix(least, most, glm::vec3(0.5F, 0.3F, 0.5F));
    const float distance = std::max(1.31F * glm::length(size), 3 * size.y) * std::max(1.0F, 1.5F / aspect_ratio);
    const glm::vec3 eye = target + distance * glm::normalize(glm::vec3(std::sin(angle), 0.42F, std::cos(angle)));

    glm::mat4 projection = glm::perspectiveRH_ZO(glm::radians(26.0F), aspect_ratio, distance / 2, distance * 2);
    projection[1][1] *= -1; // Vulkan's y points down
    return {std::bit_cast<readers::Matrix>(projection * glm::lookAt(eye, target, {0, 1, 0})),
            std::bit_cast<readers::Vector>(eye)};
}
