#include "builders/model/import/triangulate.hpp"

#include <assetninja/diagnostic.hpp>

#include <algorithm>
#include <queue>

namespace assetninja::model {
namespace {

using Point = glm::dvec2;

/// It is positive if the way from `a` through `b` to `c` turns left.
double turn(const Point& a, const Point& b, const Point& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Cuts off one corner after another. An ear is a convex corner whose triangle holds no other corner. Only a corner
/// that is not convex can be the one to spoil an ear, and a cut can make an ear only of its two neighbours. The
/// shortest cut comes first, which avoids slivers and keeps a polygon that is not flat close to its rim.
class EarClipper {
public:
    explicit EarClipper(std::span<const Vector> polygon) : polygon_(polygon), corners_(polygon.size()) {
        // Dropping a coordinate is exact, so corners that lie on one line still do.
        const glm::dvec3 normal = area_vector(polygon);
        const glm::dvec3 size = glm::abs(normal);
        const int dropped = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
        const int x = (dropped + (normal[dropped] < 0 ? 2 : 1)) % 3;
        const int y = 3 - dropped - x;
        const auto count = static_cast<uint32_t>(polygon.size());
        for (uint32_t i = 0; i < count; ++i) {
            corners_[i] = {{polygon[i][x], polygon[i][y]}, (i + count - 1) % count, (i + 1) % count};
        }
        for (uint32_t i = 0; i < count; ++i) {
            enqueue(i);
            if (turn_at(i) <= 0) {
                dents_.push_back(i);
            }
        }
        std::ranges::stable_sort(dents_, {}, [&](uint32_t i) { return corners_[i].point.x; });
    }

    void clip(std::vector<uint32_t>& triangles) {
        for (size_t left = corners_.size(); left > 2; --left) {
            const uint32_t tip = left == 3 ? uncut_ : choose_tip();
            Corner& corner = corners_[tip];
            triangles.insert(triangles.end(), {corner.previous, tip, corner.next});
            corner.is_cut = true;
            corners_[corner.previous].next = corner.next;
            corners_[corner.next].previous = corner.previous;
            for (const uint32_t neighbour : {corner.previous, corner.next}) {
                ++corners_[neighbour].changes;
                enqueue(neighbour);
            }
            uncut_ = corner.next;
        }
    }

private:
    struct Corner {
        Point point;
        uint32_t previous;
        uint32_t next;
        uint32_t changes = 0; ///< How often it has had a new neighbour.
        bool is_cut = false;
    };

    struct Candidate {
        double cut_length;
        uint32_t corner;
        uint32_t changes;

        auto operator<=>(const Candidate&) const = default;
    };

    void enqueue(uint32_t i) {
        const Corner& corner = corners_[i];
        queue_.push({glm::distance(glm::dvec3(polygon_[corner.previous]), glm::dvec3(polygon_[corner.next])), i,
                     corner.changes});
    }

    double turn_at(uint32_t i) const {
        const Corner& corner = corners_[i];
        return turn(corners_[corner.previous].point, corner.point, corners_[corner.next].point);
    }

    bool is_current(const Candidate& candidate) const {
        return !corners_[candidate.corner].is_cut && corners_[candidate.corner].changes == candidate.changes;
    }

    bool is_ear(uint32_t tip) const {
        const Point& a = corners_[corners_[tip].previous].point;
        const Point& b = corners_[tip].point;
        const Point& c = corners_[corners_[tip].next].point;
        if (const double area = turn(a, b, c); area <= 0) {
            return area == 0 && glm::dot(a - b, c - b) >= 0; // A spike without width can always go.
        }
        const Point least = glm::min(a, glm::min(b, c));
        const Point most = glm::max(a, glm::max(b, c));
        auto dent = std::ranges::lower_bound(dents_, least.x, {}, [&](uint32_t i) { return corners_[i].point.x; });
        for (; dent != dents_.end() && corners_[*dent].point.x <= most.x; ++dent) {
            const Point& p = corners_[*dent].point;
            // The two sides of a doubled edge have corners in the same places, which do not hinder each other.
            if (p.y >= least.y && p.y <= most.y && !corners_[*dent].is_cut && p != a && p != b && p != c &&
                turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) {
                return false;
            }
        }
        return true;
    }

    uint32_t choose_tip() {
        while (!queue_.empty()) {
            const Candidate candidate = queue_.top();
            queue_.pop();
            if (is_current(candidate)) {
                if (is_ear(candidate.corner)) {
                    return candidate.corner;
                }
                if (turn_at(candidate.corner) > 0) {
                    spoilt_.push_back(candidate);
                }
            }
        }
        // A doubled edge can hide an ear from the queue, and a polygon that crosses itself may have none.
        std::erase_if(spoilt_, [&](const Candidate& candidate) { return !is_current(candidate); });
        constexpr size_t most_retries = 64;
        for (size_t i = 0; i < std::min(spoilt_.size(), most_retries); ++i) {
            if (is_ear(spoilt_[i].corner)) {
                return spoilt_[i].corner;
            }
        }
        return spoilt_.empty() ? uncut_ : spoilt_.back().corner;
    }

    std::span<const Vector> polygon_;
    std::vector<Corner> corners_;
    std::vector<uint32_t> dents_; ///< The corners that were not convex at the start, from left to right.
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
    std::vector<Candidate> spoilt_; ///< Convex corners that were no ears.
    uint32_t uncut_ = 1;
};

} // namespace

glm::dvec3 area_vector(std::span<const Vector> polygon) {
    const glm::dvec3 origin = polygon[0];
    glm::dvec3 sum{};
    for (size_t i = 2; i < polygon.size(); ++i) {
        sum += glm::cross(glm::dvec3(polygon[i - 1]) - origin, glm::dvec3(polygon[i]) - origin);
    }
    return sum;
}

void triangulate(std::span<const Vector> polygon, QuadCut cut, std::vector<uint32_t>& triangles) {
    if (polygon.size() == 3) {
        triangles.insert(triangles.end(), {0, 1, 2});
    } else if (polygon.size() == 4) {
        // The usual cut gives way to the other if its halves would face away from each other.
        const auto agreement = [&](size_t first) {
            const auto edge = [&](size_t step) { return glm::dvec3(polygon[(first + step) % 4] - polygon[first]); };
            return glm::dot(glm::cross(edge(1), edge(2)), glm::cross(edge(2), edge(3)));
        };
        const auto length = [&](size_t first) {
            return glm::distance(glm::dvec3(polygon[first]), glm::dvec3(polygon[first + 2]));
        };
        uint32_t first = cut == QuadCut::shorter_diagonal && length(1) < length(0) ? 1 : 0;
        if (const double usual = agreement(first); usual <= 0 && usual < agreement(1 - first)) {
            first = 1 - first;
        }
        triangles.insert(triangles.end(), {first, first + 1, first + 2, first, first + 2, (first + 3) % 4});
    } else if (polygon.size() <= most_face_corners) {
        EarClipper(polygon).clip(triangles);
    } else {
        throw Error("a face has " + std::to_string(polygon.size()) + " corners, and the limit is " +
                    std::to_string(most_face_corners) + note("export the model as triangles"));
    }
}

} // namespace assetninja::model
