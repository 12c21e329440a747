#pragma once

#include "sim/study/table_keys.h"
#include "ui/document/task.h"

#include <QScrollArea>

class QComboBox;
class QLabel;
class QPushButton;
class QVBoxLayout;

namespace shardlab {
struct Scenario;
}

namespace shardlab::ui {

class Document;
class FigureView;
class KeyTable;

/// Ranks the keys of each table of the open scenario, and adds one as a design. It does no work while hidden.
class KeysPage : public QScrollArea {
public:
    explicit KeysPage(Document& document);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// What a ranking answers for.
    struct Question {
        std::shared_ptr<const Scenario> scenario;
        std::string table;
        std::string design;

        friend bool operator==(const Question&, const Question&) = default;
    };

    QWidget* makeRankingCard();
    QWidget* makeReasonsCard();
    void refresh();
    void listTables(const Scenario& scenario);
    void present(std::optional<TableKeys> keys);
    void showCurrentKey();
    void updateButton();
    void addDesign();
    [[nodiscard]] const KeyReport* currentKey() const;

    Document& m_document;
    Question m_asked;
    std::optional<TableKeys> m_keys;
    QComboBox* m_tables = nullptr;
    QLabel* m_summary = nullptr;
    QLabel* m_setAside = nullptr;
    KeyTable* m_table = nullptr;
    QWidget* m_details = nullptr;
    QLabel* m_keyName = nullptr;
    QPushButton* m_add = nullptr;
    QVBoxLayout* m_reasons = nullptr;
    FigureView* m_values = nullptr;
    FigureView* m_ranges = nullptr;
    Task m_task;
    Task m_adding;
};

} // namespace shardlab::ui
