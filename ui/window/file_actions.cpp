#include "ui/window/file_actions.h"

#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/window/new_scenario_dialog.h"

#include <QApplication>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace shardlab::ui {
namespace {

constexpr auto recentKey = "recent";
constexpr qsizetype mostRecent = 8;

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

QStringList recentFiles()
{
    QStringList files = QSettings().value(recentKey).toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

void showProblem(QWidget* window, const QString& what, const QString& why)
{
    ask(window, what + "\n\n" + why, QMessageBox::Ok);
}

FileActions::FileActions(Document& document, QWidget* window, Remember remember)
    : QObject(window),
      m_document(document),
      m_window(window),
      m_remember(std::move(remember)),
      m_examples(ui::examples()),
      m_new(new QAction(Ui::tr("&New Scenario…"), this)),
      m_open(new QAction(Ui::tr("&Open…"), this)),
      m_save(new QAction(Ui::tr("&Save"), this)),
      m_saveAs(new QAction(Ui::tr("Save &As…"), this))
{
    document.setDiscardGuard([this] { return mayDiscard(); });
    m_new->setIconText(Ui::tr("New scenario"));
    m_open->setIconText(Ui::tr("Open"));
    m_new->setShortcut(QKeySequence::New);
    m_open->setShortcut(QKeySequence::Open);
    m_save->setShortcut(QKeySequence::Save);
    m_saveAs->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
    connect(m_new, &QAction::triggered, this, &FileActions::startNew);
    connect(m_open, &QAction::triggered, this, &FileActions::chooseAndOpen);
    connect(m_save, &QAction::triggered, this, &FileActions::save);
    connect(m_saveAs, &QAction::triggered, this, &FileActions::saveAs);
    connect(&document, &Document::fileChanged, this, &FileActions::noteFile);
    noteFile();
}

void FileActions::addTo(QMenu& menu)
{
    menu.addActions({m_new, m_open});
    QMenu* recent = menu.addMenu(Ui::tr("Open &Recent"));
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });
    QMenu* bundled = menu.addMenu(Ui::tr("Open E&xample"));
    for (const Example& example : m_examples)
        bundled->addAction(withoutMnemonics(qt(example.title)), this, [this, file = example.file] { open(file); });
    menu.addSeparator();
    menu.addActions({m_save, m_saveAs});
}

void FileActions::listRecent(QMenu& menu)
{
    menu.clear();
    for (const QString& file : recentFiles())
        menu.addAction(withoutMnemonics(file), this, [this, file] { open(file.toStdString()); });
    menu.setEnabled(!menu.isEmpty());
    menu.addSeparator();
    menu.addAction(Ui::tr("&Clear the List"), this, [this] { m_remember({{recentKey, QStringList()}}); });
}

void FileActions::noteFile()
{
    m_save->setEnabled(m_document.isOpen());
    m_saveAs->setEnabled(m_document.isOpen());
    if (!m_document.isOpen() || m_document.isNew() || isExample(m_document.file()))
        return;
    const QStringList before = QSettings().value(recentKey).toStringList();
    QStringList files = before;
    files.prepend(qt(m_document.file().lexically_normal().string()));
    files.removeDuplicates();
    if (files != before)
        m_remember({{recentKey, files.mid(0, mostRecent)}});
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

void FileActions::startNew()
{
    NewScenarioDialog dialog(m_window);
    // If the user would rather keep the open scenario, the answers are still there to go back to.
    while (dialog.exec() == QDialog::Accepted) {
        const std::filesystem::path file =
            std::filesystem::path(folder().toStdString()) / (dialog.sketch().table + ".toml");
        if (m_document.openText(scenarioText(dialog.sketch()), file))
            return;
    }
}

void FileActions::chooseAndOpen()
{
    if (!mayDiscard())
        return;
    const QString file = QFileDialog::getOpenFileName(m_window, Ui::tr("Open a scenario"), folder(), fileFilter());
    if (!file.isEmpty())
        load(file.toStdString());
}

void FileActions::open(const std::filesystem::path& file)
{
    if (mayDiscard())
        load(file);
}

void FileActions::load(const std::filesystem::path& file)
{
    try {
        m_document.open(file);
    } catch (const InputError& error) {
        showProblem(m_window, Ui::tr("The file could not be opened."), error.what());
    }
}

bool FileActions::save()
{
    if (m_document.isNew() || isExample(m_document.file()))
        return saveAs();
    if (m_document.checkDisk() == Document::Disk::Changed &&
        ask(m_window,
            Ui::tr("Another program has changed %1. Save over its changes?")
                .arg(qt(m_document.file().filename().string())),
            QMessageBox::Save | QMessageBox::Cancel) != QMessageBox::Save)
        return false;
    return write(m_document.file());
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
    if (m_document.isOpen() && !isExample(m_document.file()))
        return qt(m_document.file().parent_path().string());
    const QStringList recent = recentFiles();
    return recent.isEmpty() ? QDir::homePath() : QFileInfo(recent.front()).path();
}

} // namespace shardlab::ui
