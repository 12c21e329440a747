#pragma once

#include "ui/report/pages.h"

#include <QAbstractScrollArea>
#include <QCache>
#include <QTimer>

namespace shardlab::ui::report {

/// The pages of the PDF, one under another and as wide as there is room for.
class Preview : public QAbstractScrollArea {
public:
    Preview();

    /// The pages that it has stay until the new ones are laid out.
    void present(std::shared_ptr<const Report> report);
    [[nodiscard]] std::size_t pageCount() const { return m_pages ? m_pages->count() : 0; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] QSize pageSize() const;
    [[nodiscard]] const QImage& imageOf(std::size_t page);
    void layOut();
    void fit();

    std::optional<Pages> m_pages;
    std::optional<Pages> m_coming;
    QTimer m_step;
    QCache<std::size_t, QImage> m_images{8};
};

} // namespace shardlab::ui::report
