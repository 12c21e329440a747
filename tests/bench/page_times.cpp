// Prints the CPU time that each page takes to describe and paint its figures, and to paint them again after a zoom.
// Usage: page_times SCENARIO [FOLDER]. With a folder it also saves a picture of each page there, in both themes.
#include "models/scenario/read.h"
#include "sim/study/compare.h"
#include "ui/controls/theme.h"
#include "ui/pages/pages.h"
#include "ui/pages/viewing.h"

#include <QApplication>
#include <QComboBox>
#include <QScrollArea>
#include <QScrollBar>

#include <fmt/core.h>

#include <ctime>

using namespace shardlab;
using namespace shardlab::ui;

namespace {

constexpr QSize pageSize(1100, 760); ///< What a window of 1920 by 1080 leaves for it.

double millisecondsOf(const std::function<void()>& work)
{
    const std::clock_t start = std::clock();
    work();
    QApplication::processEvents();
    QApplication::processEvents();
    return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void time(Page& page, Viewing& viewing, const Shown& shown)
{
    page.resize(pageSize);
    page.present(shown);
    millisecondsOf([&] { page.show(); }); // Loads the fonts.
    double anew = 0;
    for (QComboBox* choice : page.findChildren<QComboBox*>()) {
        for (int index = choice->count() - 1; index >= 0; --index) {
            choice->setCurrentIndex(index);
            anew = std::max(anew, millisecondsOf([&] { emit choice->activated(index); }));
        }
    }
    anew = std::max(anew, millisecondsOf([&] { viewing.showAll(); }));
    const double duration = toSeconds(shown.results->run.duration);
    const double zoom = millisecondsOf([&] { viewing.setZoom({Stretch{duration / 50, duration}}); });
    const double cursor = millisecondsOf([&] { viewing.pinAt(duration / 2); });
    fmt::print("{:<10} {:>8.1f} {:>8.1f} {:>8.1f}\n", page.accessibleName().toStdString(), anew, zoom, cursor);
    page.hide();
    viewing.reset();
}

/// As wide as in a window of 1440 by 900, and as tall as it needs to be.
void portray(Page& page, const QString& file)
{
    page.resize(860, 560);
    for (int pass = 0; pass < 2; ++pass) {
        millisecondsOf([&] { page.show(); });
        page.resize(page.size() + QSize(0, page.findChild<QScrollArea*>()->verticalScrollBar()->maximum()));
    }
    millisecondsOf([] {});
    page.grab().save(file);
    page.hide();
}

} // namespace

int main(int count, char** arguments)
{
    const QApplication application(count, arguments);
    if (count < 2) {
        fmt::print(stderr, "Usage: page_times SCENARIO [FOLDER]\n");
        return 2;
    }
    const Scenario scenario = readScenario(loadScenarioText(arguments[1]), arguments[1]);
    const auto results = std::make_shared<const Results>(*compare(scenario, {.detail = true}));
    const auto viewing = std::make_shared<Viewing>();
    std::vector<std::unique_ptr<Page>> pages;
    applyAppearance(Appearance::Light);
    fmt::print("{:<10} {:>8} {:>8} {:>8}  (ms)\n", "page", "anew", "zoom", "cursor");
    for (Page* page : makePages(viewing)) {
        if (pages.emplace_back(page)->appliesTo(*results))
            time(*page, *viewing, {results, results->designs.front().name});
        else
            pages.pop_back();
    }
    for (const auto& [appearance, name] : {std::pair{Appearance::Light, "light"}, {Appearance::Dark, "dark"}}) {
        applyAppearance(appearance);
        for (const auto& page : std::span(pages).first(count > 2 ? pages.size() : 0))
            portray(*page, QString("%1/%2-%3.png").arg(arguments[2], page->accessibleName().toLower(), name));
    }
}
