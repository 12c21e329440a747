#pragma once

#include "ui/figures/draw.h"
#include "ui/figures/lineup.h"
#include "ui/pages/shown.h"

#include <QWidget>

class QComboBox;
class QHBoxLayout;
class QPushButton;
class QScrollArea;
class QVBoxLayout;

namespace shardlab::ui {

class FigureView;
class Viewing;

/// What a page's figures are made from.
struct Scene {
    Lineup lineup;
    std::optional<std::size_t> selected;
    std::optional<double> cursor;
};

/// Rows of figures that answer one question, under a bar of choices. A hidden page does no work until it is shown.
class Page : public QWidget {
public:
    /// Called only when there are results. A figure that is nothing takes no room.
    using Describe = std::function<std::optional<Figure>(const Scene&)>;
    using Applies = std::function<bool(const Results&)>;
    using Options = std::function<QStringList(const Results&)>;

    struct Card {
        Describe describe;
        bool followsCursor = false;
        std::function<void(const Scene&, const Pick&)> picked; ///< The figures are described anew after it.
        bool followsSelection = true;
    };

    Page(const QString& title, std::shared_ptr<Viewing> viewing, Applies applies = {});
    ~Page() override;
    Q_DISABLE_COPY_MOVE(Page)

    /// Whether these results give the page anything to say.
    [[nodiscard]] bool appliesTo(const Results& results) const { return !m_applies || m_applies(results); }

    /// `weight` is the row's share of the page's height; with 0 it takes only what it needs, or `leastHeight`.
    void addRow(int weight, const std::vector<Card>& cards, int leastHeight = 0);
    /// Takes up the height that rows of no weight leave.
    void addSpace();
    /// A list to choose from, if there are several options; the figures are described anew when the choice changes.
    QComboBox* addChoice(const QString& label, Options options);
    /// Takes the room that the choices leave in the bar.
    void addControl(QWidget* control);
    /// Says in the bar what the pointer can do, if there is room.
    void addHint(const QString& hint);

    void present(const Shown& shown);

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] Scene scene() const;
    void describeAnew();
    void refresh();
    /// All the figures, or those whose cards have that flag.
    void describe(bool Card::* only = nullptr);
    void offerOptions();
    void listDesigns();

    std::shared_ptr<Viewing> m_viewing;
    Applies m_applies;
    QHBoxLayout* m_bar;
    QPushButton* m_designs;
    QScrollArea* m_scroller;
    QVBoxLayout* m_rows;
    std::vector<std::pair<FigureView*, Card>> m_figures;
    std::vector<std::pair<QComboBox*, Options>> m_choices;
    Shown m_shown;
    bool m_described = false;
};

} // namespace shardlab::ui
