#pragma once

#include "ui/controls/field.h"

class QTreeWidget;

namespace shardlab::ui {

/// A short list that scrolls, with buttons to add and remove. The form goes on with the entry that is chosen.
class EntriesField : public Field {
public:
    struct Row {
        QString name;
        QString summary;
        bool faulty = false;
        friend bool operator==(const Row&, const Row&) = default;
    };

    EntriesField();
    /// The commands' labels are their accessible names.
    void present(std::vector<Row> rows, int chosen, std::function<void(int)> choose, Command add, Command remove);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void fill();

    QTreeWidget* m_list;
    QToolButton* m_addButton;
    QToolButton* m_removeButton;
    std::vector<Row> m_rows;
    std::function<void(int)> m_choose;
    std::function<void()> m_add;
    std::function<void()> m_remove;
};

} // namespace shardlab::ui
