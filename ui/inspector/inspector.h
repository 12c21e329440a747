#pragma once

#include <QFrame>

class QLabel;
class QTabWidget;
class QTextBrowser;

namespace shardlab::ui {

class DesignTab;
class Document;
class ScenarioTab;
class TextTab;

/// The left side of the window: the ways to edit the scenario, and under them help on the setting that has the focus
/// and what is wrong with the scenario. It shows the setting that Document::pointedAt names.
class Inspector : public QFrame {
public:
    explicit Inspector(Document& document);
    ~Inspector() override;
    Q_DISABLE_COPY_MOVE(Inspector)

    [[nodiscard]] QTabWidget& tabs() const { return *m_tabs; }
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] bool showsText() const;
    void reveal(const std::vector<std::string>& path);
    void explain(const QWidget* focused);
    void listProblems();
    void follow(const QUrl& link);
    void showLine(int line);

    Document& m_document;
    QTabWidget* m_tabs;
    DesignTab* m_design;
    std::vector<ScenarioTab*> m_forms;
    TextTab* m_text;
    QLabel* m_help;
    QTextBrowser* m_problems;
    QStringList m_listed;
};

} // namespace shardlab::ui
