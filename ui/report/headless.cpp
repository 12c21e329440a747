#include "ui/report/headless.h"

#include "ui/controls/theme.h"

#include <QApplication>
#include <QLoggingCategory>

#include <array>

namespace shardlab::ui::report {

Headless::Headless()
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    for (const char* name : {"QT_QPA_PLATFORMTHEME", "QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS", "QT_FONT_DPI"})
        qunsetenv(name);
    // Qt warns of a missing desktop, which a report does not need.
    QLoggingCategory::setFilterRules("default.warning=false");
    static std::string name = "shardlab";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    static int count = 1;
    QApplication::setDesktopSettingsAware(false);
    m_application = std::make_unique<QApplication>(count, arguments.data());
    applyAppearance(Appearance::Light);
}

Headless::~Headless() = default;

} // namespace shardlab::ui::report
