#pragma once

#include <QPlainTextEdit>

#include <map>

namespace shardlab::ui {

class Document;

/// The scenario's TOML, in step with the document both ways, with its lines numbered and those at fault marked.
class TextTab : public QPlainTextEdit {
public:
    explicit TextTab(Document& document);

    void goToLine(int line);

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] QString typed() const;
    void storeText();
    void loadText();
    void markProblems();
    void placeGutter();
    void paintGutter();

    Document& m_document;
    QWidget* m_gutter;
    std::map<int, QString> m_problems; ///< By the number of their block.
    bool m_copying = false;
};

} // namespace shardlab::ui
