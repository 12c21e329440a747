#pragma once

#include <QFrame>

class QProgressBar;
class QToolButton;

namespace shardlab::ui {

class Document;
class ElidedLabel;

/// The scenario's title, the commonest actions, and how the run is going.
class HeaderBar : public QFrame {
public:
    struct Actions {
        QList<QAction*> plain;
        QList<QAction*> prominent; ///< On the right. The last is filled.
        QAction* run = nullptr;    ///< These two are offered only while they would do something.
        QAction* cancel = nullptr;
    };

    HeaderBar(Document& document, const Actions& actions);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();

    Document& m_document;
    ElidedLabel* m_title;
    ElidedLabel* m_status;
    QProgressBar* m_progress;
    QToolButton* m_run;
    QToolButton* m_cancel;
};

} // namespace shardlab::ui
