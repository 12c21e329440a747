#include "ui/report/preview.h"

#include "ui/controls/theme.h"
#include "ui/controls/wording.h"

#include <QPainter>
#include <QScrollBar>

namespace shardlab::ui::report {
namespace {

constexpr int gap = 14;

} // namespace

Preview::Preview()
{
    setAccessibleName(Ui::tr("Preview"));
    setFrameShape(QFrame::NoFrame);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(40);
    connect(&m_step, &QTimer::timeout, this, &Preview::layOut);
}

void Preview::present(std::shared_ptr<const Report> report)
{
    m_coming.emplace(std::move(report));
    m_step.start();
}

void Preview::layOut()
{
    if (m_coming && m_coming->addChapter())
        return;
    m_step.stop();
    m_pages = std::exchange(m_coming, {});
    setAccessibleDescription(Ui::tr("%n page(s)", nullptr, static_cast<int>(pageCount())));
    fit();
}

void Preview::fit()
{
    m_images.clear();
    const int height = static_cast<int>(pageCount()) * (pageSize().height() + gap) + gap;
    verticalScrollBar()->setRange(0, height - viewport()->height());
    verticalScrollBar()->setPageStep(viewport()->height());
    viewport()->update();
}

QSize Preview::pageSize() const
{
    return Pages::size
        .scaled(std::clamp<double>(viewport()->width() - 2 * gap, 100, Pages::size.width()), 1e4, Qt::KeepAspectRatio)
        .toSize();
}

const QImage& Preview::imageOf(std::size_t page)
{
    if (!m_images.contains(page)) {
        auto* image = new QImage(pageSize() * devicePixelRatio(), QImage::Format_RGB32);
        image->fill(Qt::white);
        QPainter painter(image);
        const double scale = image->width() / Pages::size.width();
        painter.scale(scale, scale);
        if (m_pages)
            m_pages->paint(painter, page);
        m_images.insert(page, image);
    }
    return *m_images[page];
}

void Preview::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), currentTheme().grid);
    QRect sheet(QPoint((viewport()->width() - pageSize().width()) / 2, gap - verticalScrollBar()->value()), pageSize());
    for (std::size_t page = 0; page < pageCount(); ++page, sheet.translate(0, sheet.height() + gap)) {
        if (sheet.intersects(viewport()->rect()))
            painter.drawImage(sheet, imageOf(page));
    }
}

void Preview::resizeEvent(QResizeEvent* /*event*/)
{
    fit();
}

} // namespace shardlab::ui::report
