#pragma once

#include "ui/report/typeset.h"

#include <QSizeF>

namespace shardlab::ui::report {

/// A report cut into pages of A4, for the PDF and its preview. Only for the GUI thread.
class Pages {
public:
    static constexpr QSizeF size{794, 1123};

    explicit Pages(std::shared_ptr<const Report> report);

    /// Lays out one more chapter, so that a window can stay alive meanwhile. False if none was left.
    bool addChapter();

    [[nodiscard]] std::size_t count() const { return m_pages.size(); }
    void paint(QPainter& painter, std::size_t page) const;
    /// Of all chapters. `breathe` is called between pieces of work.
    [[nodiscard]] std::string toPdf(const std::function<void()>& breathe = {});

private:
    struct Placed {
        Strip strip;
        double top = 0;
    };

    void pour(const std::vector<Strip>& strips);
    void place(const Strip& strip);
    void turnPage();

    std::shared_ptr<const Report> m_report;
    std::vector<std::vector<Placed>> m_pages;
    std::size_t m_chapters = 0;
    double m_filled = 0; ///< Of the last page.
};

} // namespace shardlab::ui::report
