#include "ui/window/application.h"

#include "ui/document/examples.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QLibraryInfo>
#include <QStandardPaths>
#include <QTranslator>

namespace shardlab {
namespace {

/// For the user's language, if the folder has a catalogue of that name for it.
void installTranslation(const QString& name, const QString& folder)
{
    auto* translator = new QTranslator(qApp);
    if (translator->load(QLocale(), name, "_", folder))
        QApplication::installTranslator(translator);
}

} // namespace

int runWindow(int& argc, char** argv, const std::optional<std::filesystem::path>& file)
{
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Shardlab");
    QApplication::setApplicationName("Shardlab");
    QApplication::setApplicationDisplayName("Shardlab");
    QApplication::setDesktopFileName("shardlab");
    installTranslation("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    installTranslation("shardlab", QString::fromStdString(ui::bundledFolder("translations").string()));
    ui::MainWindow window;
    if (file)
        window.document().open(*file);
    window.keepRecoveryCopies(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
    window.show();
    return QApplication::exec();
}

} // namespace shardlab
