#pragma once

#include <QWidget>

#include <map>

class QLineEdit;

namespace shardlab::ui {

/// A field for each of the main settings under [search]. Lists go between commas, and a compound key's parts between
/// plus signs.
class LimitsForm : public QWidget {
public:
    explicit LimitsForm(const std::string& text);

    /// The TOML for each field that has been changed; empty where it was cleared.
    [[nodiscard]] std::map<std::string, std::string> changes() const;

private:
    struct Entry {
        QLineEdit* field;
        QString original;
    };
    std::map<std::string, Entry> m_entries;
};

} // namespace shardlab::ui
