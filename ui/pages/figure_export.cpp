#include "ui/pages/figure_export.h"

#include "ui/controls/theme.h"
#include "ui/controls/wording.h"
#include "ui/document/files.h"
#include "ui/document/task.h"
#include "ui/figures/draw.h"
#include "ui/figures/svg.h"
#include "ui/figures/table.h"

#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPainter>
#include <QRegularExpression>

namespace shardlab::ui {
namespace {

using Files = std::vector<std::filesystem::path>;

constexpr std::array suffixes{"png", "svg", "csv"};
constexpr auto protectionName = "protectedFromFigures";

struct Protection : QObject {
    using QObject::QObject;
    std::function<Files()> files;
};

Files protectedFiles(const QWidget* view)
{
    for (; view != nullptr; view = view->parentWidget()) {
        if (const auto* found =
                dynamic_cast<Protection*>(view->findChild<QObject*>(protectionName, Qt::FindDirectChildrenOnly)))
            return found->files();
    }
    return {};
}

/// At twice the size, so that it stays sharp on a slide.
QImage imageOf(const Sight& sight)
{
    QImage image(sight.size * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    image.fill(currentTheme().card);
    QPainter painter(&image);
    drawFigure(painter, QRect({}, sight.size).marginsRemoved(figurePadding), *sight.figure, currentTheme(), sight.zoom);
    return image;
}

QByteArray svgOf(const Sight& sight)
{
    return toSvg(*sight.figure, sight.size, currentTheme(), sight.zoom, figurePadding);
}

/// Each has a task of its own, so that a second does not cancel the first.
template <class Work, class Done>
void runAside(QWidget* view, const Work& work, const Done& done)
{
    auto* task = new Task(view);
    QObject::connect(task, &Task::failed, view, [view, task](const std::vector<Diagnostic>& problems) {
        auto* box = new QMessageBox(QMessageBox::Warning, view->window()->windowTitle().remove("[*]"),
                                    Ui::tr("The chart could not be saved."), QMessageBox::Ok, view);
        box->setTextFormat(Qt::PlainText);
        box->setText(box->text() + "\n\n" + qt(problems.front().text()));
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
        task->deleteLater();
    });
    task->start([work](const TaskControl&) { return work(); },
                [task, done](const auto& result) {
                    done(result);
                    task->deleteLater();
                });
}

} // namespace

FigureExport::FigureExport(QWidget* view, std::function<Sight()> sight)
    : QObject(view), m_view(view), m_sight(std::move(sight))
{
}

void FigureExport::addTo(QMenu& menu)
{
    menu.addAction(Ui::tr("&Copy as PNG"), this, [this] { copy(FigureFormat::Png); })->setShortcut(QKeySequence::Copy);
    menu.addAction(Ui::tr("Copy as S&VG"), this, [this] { copy(FigureFormat::Svg); });
    menu.addAction(Ui::tr("Copy as a &Table"), this, [this] { copy(FigureFormat::Csv); });
    menu.addSeparator();
    menu.addAction(Ui::tr("Save as &PNG…"), this, [this] { askWhereToSave(FigureFormat::Png); });
    menu.addAction(Ui::tr("Save as &SVG…"), this, [this] { askWhereToSave(FigureFormat::Svg); });
    menu.addAction(Ui::tr("S&ave as CSV…"), this, [this] { askWhereToSave(FigureFormat::Csv); });
}

void FigureExport::copy(FigureFormat format)
{
    const Sight sight = m_sight();
    const auto offer = [](const char* type, const QByteArray& bytes, const QByteArray& text) {
        auto* data = new QMimeData;
        data->setData(type, bytes);
        data->setData("text/plain", text);
        QApplication::clipboard()->setMimeData(data);
    };
    if (format == FigureFormat::Png)
        return QApplication::clipboard()->setImage(imageOf(sight));
    if (format == FigureFormat::Svg) {
        const QByteArray svg = svgOf(sight);
        return offer("image/svg+xml", svg, svg);
    }
    runAside(
        m_view,
        [figure = sight.figure] {
            return std::pair{QByteArray::fromStdString(toCsv(*figure)), QByteArray::fromStdString(toTabbed(*figure))};
        },
        [offer](const std::pair<QByteArray, QByteArray>& table) { offer("text/csv", table.first, table.second); });
}

void FigureExport::save(FigureFormat format, const std::filesystem::path& file)
{
    const Sight sight = m_sight();
    // Qt Charts draws only on the GUI thread.
    const QImage image = format == FigureFormat::Png ? imageOf(sight) : QImage();
    const QByteArray svg = format == FigureFormat::Svg ? svgOf(sight) : QByteArray();
    const auto write = [format, file, image, svg, figure = sight.figure, inputs = protectedFiles(m_view)] {
        refuseToOverwrite(file, inputs);
        QBuffer picture;
        picture.setData(svg);
        if (format == FigureFormat::Png)
            image.save(&picture, "PNG");
        writeAtomically(file, format == FigureFormat::Csv ? toCsv(*figure) : picture.data().toStdString());
        return true;
    };
    runAside(m_view, write, [](bool) {});
}

void FigureExport::askWhereToSave(FigureFormat format)
{
    static const QRegularExpression notInNames("\\W+", QRegularExpression::UseUnicodePropertiesOption);
    const QString suffix = suffixes.at(indexOf(format));
    auto* dialog =
        new QFileDialog(m_view, Ui::tr("Save the Chart"), {}, Ui::tr("%1 files (*.%2)").arg(suffix.toUpper(), suffix));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(m_sight().figure->title.toLower().replace(notInNames, "-") + '.' + suffix);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this, format](const QString& file) { save(format, QFileInfo(file).filesystemAbsoluteFilePath()); });
    dialog->open();
}

void protectFromFigures(QWidget* window, std::function<Files()> files)
{
    auto* protection = new Protection(window);
    protection->setObjectName(protectionName);
    protection->files = std::move(files);
}

} // namespace shardlab::ui
