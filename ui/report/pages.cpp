#include "ui/report/pages.h"

#include "ui/controls/wording.h"
#include "ui/report/text_box.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace shardlab::ui::report {
namespace {

constexpr double sideMargin = (Pages::size.width() - contentWidth) / 2;
constexpr double topMargin = 54;
constexpr double contentHeight = Pages::size.height() - topMargin - 66;

} // namespace

Pages::Pages(std::shared_ptr<const Report> report) : m_report(std::move(report))
{
    turnPage();
    pour(typesetTitle(*m_report));
}

bool Pages::addChapter()
{
    if (m_chapters == m_report->chapters.size())
        return false;
    if (m_chapters == 1 && m_report->chapters.front().key == summaryKey && count() == 1)
        turnPage();
    pour(typeset(m_report->chapters[m_chapters++]));
    return true;
}

void Pages::pour(const std::vector<Strip>& strips)
{
    for (auto first = strips.begin(); first != strips.end();) {
        auto last = first;
        double height = first->spaceBefore + first->height;
        // What is too tall to stay together is cut where it must be.
        while (last->keepWithNext && last + 1 != strips.end() &&
               height + last[1].spaceBefore + last[1].height <= contentHeight) {
            ++last;
            height += last->spaceBefore + last->height;
        }
        if (m_filled > 0 && m_filled + height > contentHeight) {
            turnPage();
            if (first->heading)
                place(*first->heading);
        }
        for (; first <= last; ++first)
            place(*first);
    }
}

void Pages::place(const Strip& strip)
{
    m_filled += m_pages.back().empty() ? 0 : strip.spaceBefore;
    m_pages.back().push_back({strip, m_filled});
    m_filled += strip.height;
}

void Pages::turnPage()
{
    m_pages.emplace_back();
    m_filled = 0;
}

void Pages::paint(QPainter& painter, std::size_t page) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [strip, top] : m_pages.at(page)) {
        painter.save();
        painter.translate(sideMargin, topMargin + top);
        strip.paint(painter);
        painter.restore();
    }
    const QFont font = pageFont(10);
    const QPointF foot(sideMargin, size.height() - 46);
    const QString title =
        QFontMetricsF(font).elidedText(qt(m_report->title).simplified(), Qt::ElideRight, contentWidth - 80);
    TextBox(title, {font, inkOf(Tone::Faint)}, contentWidth).draw(painter, foot);
    TextBox(QStringLiteral("%1 of %2").arg(page + 1).arg(count()), {font, inkOf(Tone::Faint), Qt::AlignRight},
            contentWidth)
        .draw(painter, foot);
}

std::string Pages::toPdf(const std::function<void()>& breathe)
{
    while (addChapter()) {
        if (breathe)
            breathe();
    }
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {}});
    writer.setResolution(96);
    writer.setTitle(qt(m_report->title));
    writer.setCreator("Shardlab");
    QPainter painter(&writer);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    for (std::size_t page = 0; page < count(); ++page) {
        if (page > 0)
            writer.newPage();
        paint(painter, page);
        if (breathe)
            breathe();
    }
    painter.end();
    return bytes.data().toStdString();
}

} // namespace shardlab::ui::report
