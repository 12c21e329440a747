#pragma once

#include "ui/report/study.h"

#include <QRegularExpression>

#include <map>

namespace shardlab::ui::report {

/// Finds the values of keys in a study's texts, and gives each a stand-in: «1» for the first that it meets.
class KeyMask {
public:
    explicit KeyMask(const Study& study);

    [[nodiscard]] std::string masked(const std::string& text);
    /// For a text that is known to be a value, whole.
    [[nodiscard]] std::string standIn(const std::string& value);

    /// The values met so far, in the order of their stand-ins.
    [[nodiscard]] const std::vector<std::string>& met() const { return m_met; }

private:
    QRegularExpression m_values;
    std::map<std::string, std::size_t> m_numbers;
    std::vector<std::string> m_met;
};

} // namespace shardlab::ui::report
