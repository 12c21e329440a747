#pragma once

#include <QWidget>

class QVBoxLayout;

namespace shardlab::ui {

class FileActions;

/// The ways to begin: an example, a new scenario, or a recent file.
class StartPage : public QWidget {
public:
    /// Each action gets a button, the first a filled one. A button is hidden while its action is.
    StartPage(FileActions& files, const QList<QAction*>& actions);

protected:
    void showEvent(QShowEvent* event) override;

private:
    FileActions& m_files;
    QVBoxLayout* m_recent;
};

} // namespace shardlab::ui
