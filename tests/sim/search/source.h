#pragma once

#include "sim/plan/capacity.h"
#include "tests/support/draft.h"

#include <QTemporaryDir>

#include <fstream>

namespace shardlab {

inline ScenarioSource sourceOf(const Draft& draft)
{
    return {draft.text(), "draft.toml"};
}

class Scratch {
public:
    [[nodiscard]] std::filesystem::path operator/(const std::string& name) const
    {
        return std::filesystem::path(m_folder.path().toStdString()) / name;
    }

    [[nodiscard]] std::filesystem::path write(const std::string& name, std::string_view text) const
    {
        std::ofstream{*this / name, std::ios::binary} << text;
        return *this / name;
    }

private:
    QTemporaryDir m_folder;
};

/// The message of the InputError that it throws; empty if it throws none.
template <class Work>
QString refusalOf(Work work)
{
    try {
        std::ignore = work();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace shardlab
