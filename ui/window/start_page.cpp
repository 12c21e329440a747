#include "ui/window/start_page.h"

#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/window/action_button.h"
#include "ui/window/file_actions.h"
#include "ui/window/gallery.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>

namespace shardlab::ui {
namespace {

constexpr int panelWidth = 300;
constexpr int margin = 24;

QLayout* masthead()
{
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/shardlab.svg").pixmap(32));
    auto* row = new QHBoxLayout;
    row->setSpacing(10);
    row->addWidget(logo);
    row->addWidget(plainLabel("Shardlab", "title"), 1);
    return row;
}

} // namespace

StartPage::StartPage(FileActions& files, const QList<QAction*>& actions) : m_files(files), m_recent(new QVBoxLayout)
{
    auto* panel = new QFrame;
    panel->setObjectName("start");
    panel->setFixedWidth(panelWidth);
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(margin, margin, margin, 20);
    column->setSpacing(8);
    column->addLayout(masthead());
    column->addWidget(
        plainLabel(Ui::tr("Try shard keys and strategies on your workload, before your database has to."), "muted"));
    column->addSpacing(10);
    for (QAction* action : actions) {
        QToolButton* button = actionButton(action, action == actions.front() ? "filled" : "outlined");
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        column->addWidget(button);
    }
    column->addSpacing(16);
    column->addWidget(plainLabel(Ui::tr("Recent"), "strong"));
    m_recent->setSpacing(0);
    column->addLayout(m_recent);
    column->addStretch();
    column->addWidget(plainLabel(Ui::tr("You can also drop a scenario or a data file on this window."), "muted"));

    auto* gallery = new Gallery(files.examples(), [&files](const Example& example) { files.open(example.file); });
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(panel);
    row->addWidget(gallery, 1);
    setFocusProxy(gallery);
}

void StartPage::showEvent(QShowEvent* /*event*/)
{
    while (const std::unique_ptr<QLayoutItem> item{m_recent->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    for (const QString& file : recentFiles()) {
        auto* button = new QPushButton;
        button->setProperty("role", "link");
        button->setText(withoutMnemonics(
            fontMetrics().elidedText(QFileInfo(file).fileName(), Qt::ElideMiddle, panelWidth - (2 * margin))));
        button->setAccessibleName(file);
        button->setToolTip(plainToolTip(file));
        button->setCursor(Qt::PointingHandCursor);
        button->setAutoDefault(true);
        connect(button, &QPushButton::clicked, this, [this, file] { m_files.open(file.toStdString()); });
        m_recent->addWidget(button);
    }
    if (m_recent->isEmpty())
        m_recent->addWidget(plainLabel(Ui::tr("Scenarios that you open or save will be listed here."), "muted"));
}

} // namespace shardlab::ui
