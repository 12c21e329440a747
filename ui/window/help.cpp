#include "ui/window/help.h"

#include "ui/controls/wording.h"
#include "ui/document/examples.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>

namespace shardlab::ui {
namespace {

constexpr int manualWidth = 880;

/// Fits pictures to the width of the page, and follows links to headings.
class Reader : public QTextBrowser {
public:
    QVariant loadResource(int type, const QUrl& name) override
    {
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return resource;
        QImage image = QImage::fromData(resource.toByteArray());
        image = image.scaledToWidth(qRound((manualWidth - 100) * devicePixelRatio()), Qt::SmoothTransformation);
        image.setDevicePixelRatio(devicePixelRatio());
        return image;
    }

protected:
    /// Qt gives the headings of Markdown no anchors, so they are named here as GitHub names them.
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override
    {
        static const QRegularExpression punctuation(R"([^\w -])");
        QTextBrowser::doSetSource(name, type);
        for (QTextBlock block = document()->begin(); name.hasFragment() && block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() == 0)
                continue;
            QTextCharFormat anchor;
            anchor.setAnchor(true);
            anchor.setAnchorNames({block.text().toLower().remove(punctuation).replace(' ', '-')});
            QTextCursor heading(block);
            heading.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            heading.mergeCharFormat(anchor);
        }
        scrollToAnchor(name.fragment());
    }
};

/// Shows an empty page to read, beside the window.
QTextBrowser* openReader(QWidget* window, const QString& title, int width)
{
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* reader = new Reader;
    reader->setAccessibleName(title);
    reader->setFrameShape(QFrame::NoFrame);
    reader->setOpenExternalLinks(true);
    reader->document()->setDocumentMargin(20);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* back = buttons->addButton(Ui::tr("&Back"), QDialogButtonBox::ResetRole);
    back->hide();
    QObject::connect(reader, &QTextBrowser::backwardAvailable, back, &QWidget::setVisible);
    QObject::connect(back, &QPushButton::clicked, reader, &QTextBrowser::backward);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(reader);
    column->addWidget(buttons);
    dialog->resize(width, 640);
    dialog->show();
    return reader;
}

QString rowsOfShortcuts(const QMenu& menu)
{
    QString rows;
    for (const QAction* action : menu.actions()) {
        if (action->menu() != nullptr)
            rows += rowsOfShortcuts(*action->menu());
        if (action->shortcut().isEmpty())
            continue;
        rows += QString("<tr><td width=280>%1</td><td>%2</td></tr>")
                    .arg(action->text().remove('&').remove("…").toHtmlEscaped(),
                         action->shortcut().toString(QKeySequence::NativeText).toHtmlEscaped());
    }
    return rows;
}

void showShortcuts(const QMenuBar& bar)
{
    QString page;
    for (const QAction* entry : bar.actions()) {
        page += QString("<h3>%1</h3><table cellpadding=2>%2</table>")
                    .arg(entry->iconText().toHtmlEscaped(), rowsOfShortcuts(*entry->menu()));
    }
    openReader(bar.window(), Ui::tr("Keyboard shortcuts"), 500)->setHtml(page);
}

void showAbout(QWidget* window)
{
    QMessageBox::about(window, Ui::tr("About Shardlab"),
                       Ui::tr("<h3>Shardlab %1</h3><p>A simulator and capacity planner for database sharding.</p>"
                              "<p>Free software under the GNU General Public License, version 3, with no warranty. "
                              "Built with Qt %2.</p>")
                           .arg(SHARDLAB_VERSION, qVersion()));
}

} // namespace

void addHelpMenu(QMenuBar& bar)
{
    QMenu* menu = bar.addMenu(Ui::tr("&Help"));
    const auto addPage = [&](const QString& text, const char* file) {
        return menu->addAction(text, &bar, [&bar, file] {
            openReader(bar.window(), Ui::tr("Manual"), manualWidth)
                ->setSource(QUrl::fromLocalFile(qt((bundledFolder("manual") / file).string())));
        });
    };
    addPage(Ui::tr("&Tutorial"), "tutorial.md");
    addPage(Ui::tr("&Using the Window"), "window.md")->setShortcut(QKeySequence::HelpContents);
    addPage(Ui::tr("&Settings of a Scenario"), "settings.md");
    menu->addAction(Ui::tr("&Keyboard Shortcuts"), Qt::CTRL | Qt::Key_Slash, &bar, [&bar] { showShortcuts(bar); });
    menu->addSeparator();
    menu->addAction(Ui::tr("&About Shardlab"), &bar, [&bar] { showAbout(bar.window()); })
        ->setMenuRole(QAction::AboutRole);
}

} // namespace shardlab::ui
