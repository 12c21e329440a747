#pragma once

#include <QDialog>

class QAction;

namespace shardlab::ui {

class Document;
class StudyPanel;

/// Searches as soon as it is shown, and again under other limits. Accepting it adds the best designs to the document.
class SearchDialog : public QDialog {
public:
    SearchDialog(Document& document, QWidget* parent);

protected:
    void showEvent(QShowEvent* event) override;

private:
    StudyPanel* m_panel;
};

/// "Find best design".
[[nodiscard]] QAction* makeSearchAction(Document& document, QWidget* window);

} // namespace shardlab::ui
