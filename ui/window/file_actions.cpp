#include "ui/window/file_actions.h"

#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/document/examples.h"

#include <QApplication>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>

namespace shardlab::ui {
namespace {

QString fileFilter()
{
    return Ui::tr("Scenarios (*.toml);;All files (*)");
}

int ask(QWidget* window, const QString& text, QMessageBox::StandardButtons buttons)
{
    QMessageBox box(QMessageBox::NoIcon, {}, text, buttons, window);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

/// A number that is being typed into a field reaches the document only when the field loses the focus.
void commitTyping()
{
    if (QWidget* focused = QApplication::focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
}

} // namespace

void showProblem(QWidget* window, const QString& what, const QString& why)
{
    ask(window, what + "\n\n" + why, QMessageBox::Ok);
}

FileActions::FileActions(Document& document, QWidget* window)
    : QObject(window),
      m_document(document),
      m_window(window),
      m_open(new QAction(Ui::tr("&Open…"), this)),
      m_save(new QAction(Ui::tr("&Save"), this))
{
    document.setDiscardGuard([this] { return mayDiscard(); });
    m_open->setIconText(Ui::tr("Open"));
    m_open->setShortcut(QKeySequence::Open);
    m_save->setShortcut(QKeySequence::Save);
    connect(m_open, &QAction::triggered, this, &FileActions::chooseAndOpen);
    connect(m_save, &QAction::triggered, this, &FileActions::save);
}

void FileActions::addTo(QMenu& menu)
{
    menu.addActions({m_open, m_save});
    menu.addAction(Ui::tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, &FileActions::saveAs);
}

void FileActions::listExamples(QMenu& menu)
{
    for (const Example& example : examples()) {
        menu.addAction(withoutMnemonics(qt(example.title)), this, [this, file = example.file] {
            if (mayDiscard())
                open(file);
        });
    }
}

bool FileActions::mayDiscard()
{
    commitTyping();
    if (!m_document.isModified())
        return true;
    const int answer = ask(m_window, Ui::tr("Save the changes to %1?").arg(qt(m_document.file().filename().string())),
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileActions::chooseAndOpen()
{
    if (!mayDiscard())
        return;
    const QString file = QFileDialog::getOpenFileName(m_window, Ui::tr("Open a scenario"), folder(), fileFilter());
    if (!file.isEmpty())
        open(file.toStdString());
}

void FileActions::open(const std::filesystem::path& file)
{
    try {
        m_document.open(file);
    } catch (const InputError& error) {
        showProblem(m_window, Ui::tr("The file could not be opened."), error.what());
    }
}

bool FileActions::save()
{
    return m_document.isNew() || isExample(m_document.file()) ? saveAs() : write(m_document.file());
}

bool FileActions::saveAs()
{
    QFileDialog dialog(m_window, Ui::tr("Save the scenario"), folder(), fileFilter());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("toml");
    dialog.selectFile(qt(m_document.file().filename().string()));
    return dialog.exec() == QDialog::Accepted && write(dialog.selectedFiles().front().toStdString());
}

bool FileActions::write(const std::filesystem::path& file)
{
    commitTyping();
    const std::optional<QString> failure =
        isExample(file) ? Ui::tr("That folder holds the bundled examples. Choose another.") : m_document.saveAs(file);
    if (failure)
        showProblem(m_window, Ui::tr("%1 could not be saved.").arg(qt(file.string())), *failure);
    return !failure;
}

QString FileActions::folder() const
{
    return isExample(m_document.file()) ? QDir::homePath() : qt(m_document.file().parent_path().string());
}

} // namespace shardlab::ui
