/// @file
/// Marks and their parts as they are stored. Reading throws `nlohmann::json::exception`.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "model/marks.hpp"

namespace instructor {

/// In the form of a grader's `findings`, with one finding or none.
nlohmann::json stored_mistake(const std::optional<Mistake>& mistake);
std::optional<Mistake> restored_mistake(const nlohmann::json& findings);

nlohmann::json stored_student(const Student& student);
/// @param layout the class's, for a student who was stored without one
Student restored_student(const nlohmann::json& stored, const std::string& layout);

nlohmann::json stored_mark(const Mark& mark);
Mark restored_mark(const nlohmann::json& stored);

nlohmann::json stored_marks(const StudentMarks& marks);
StudentMarks restored_marks(const nlohmann::json& stored, const std::string& layout);

}  // namespace instructor
