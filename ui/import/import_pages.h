#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace shardlab::ui {

class ImportSession;
class ListingView;

/// One file as it was read, with the choices on how to read it.
class PreviewPage : public QWidget {
public:
    explicit PreviewPage(ImportSession& session);

    /// Shows nothing if there is no such file.
    void present(std::size_t file);

private:
    QComboBox* addChoice(const QString& name, const QStringList& options);
    void readAsChosen();

    ImportSession& m_session;
    std::size_t m_file = 0;
    std::shared_ptr<const void> m_shown;
    QLabel* m_summary;
    QWidget* m_choices;
    QLineEdit* m_table;
    QComboBox* m_header = nullptr;
    QComboBox* m_dates = nullptr;
    QComboBox* m_decimals = nullptr;
    ListingView* m_rows;
};

/// The statements kept and set aside, and their grouping into transactions.
class StatementsPage : public QWidget {
public:
    explicit StatementsPage(ImportSession& session);

private:
    void present();
    void enableButtons();

    ImportSession& m_session;
    QLabel* m_summary;
    ListingView* m_list;
    QPushButton* m_group;
    QPushButton* m_ungroup;
    QPushButton* m_suggestion;
};

[[nodiscard]] QWidget* makeTablesPage(ImportSession& session);
[[nodiscard]] QWidget* makeScenarioPage(ImportSession& session);
/// What the files cannot tell.
[[nodiscard]] QWidget* makeOptionsForm(ImportSession& session);

/// A button that Enter does not take for the dialog's.
[[nodiscard]] QPushButton* plainButton(const QString& text);

} // namespace shardlab::ui
