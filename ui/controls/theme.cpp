#include "ui/controls/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>

#include <algorithm>

namespace shardlab::ui {
namespace {

bool isDark(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() < palette.color(QPalette::WindowText).lightness();
}

QPalette paletteOf(const Theme& theme)
{
    QPalette palette(theme.card, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.muted);
    }
    palette.setColor(QPalette::Base, theme.card);
    palette.setColor(QPalette::AlternateBase, theme.window);
    palette.setColor(QPalette::ToolTipBase, theme.card);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.card);
    return palette;
}

QString styleSheetOf(const Theme& theme)
{
    QFile file(":/window.qss");
    QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    QColor faint = theme.muted;
    faint.setAlphaF(0.5F);
    const std::initializer_list<std::pair<const char*, QColor>> colors{
        {"window", theme.window}, {"card", theme.card},       {"border", theme.border},
        {"grid", theme.grid},     {"text", theme.text},       {"muted", theme.muted},
        {"faint", faint},         {"accent", theme.accent},   {"accentWash", theme.accentWash},
        {"bad", theme.bad},       {"badWash", theme.badWash}, {"good", theme.good},
    };
    for (const auto& [name, color] : colors)
        sheet.replace(QString("$(%1)").arg(name), color.name(QColor::HexArgb));
    sheet.replace("$(huge)", QString("%1pt").arg(scaledFont(1.7).pointSizeF()));
    return sheet.replace("$(large)", QString("%1pt").arg(scaledFont(1.15).pointSizeF()));
}

} // namespace

const Theme& lightTheme()
{
    static const Theme theme{
        .window = 0xf4f6f9,
        .card = 0xffffff,
        .border = 0xdfe3ea,
        .grid = 0xebeef3,
        .text = 0x1b2330,
        .muted = 0x626d80,
        .accent = 0x2563eb,
        .accentWash = 0xe6eeff,
        .good = 0x166534,
        .goodWash = 0xdcfce7,
        .bad = 0xb42318,
        .badWash = 0xfee4e2,
        .designs = {0x1668c9, 0xe69500, 0x009e73, 0xcc6fa7, 0x56b4e9, 0xc94f00, 0x4b4f58, 0x5b2a86},
    };
    return theme;
}

const Theme& darkTheme()
{
    static const Theme theme{
        .window = 0x12151b,
        .card = 0x1c2029,
        .border = 0x323845,
        .grid = 0x2a2f3b,
        .text = 0xe7eaf0,
        .muted = 0x9aa4b5,
        .accent = 0x74a3ff,
        .accentWash = 0x243454,
        .good = 0x7ee2a8,
        .goodWash = 0x173a29,
        .bad = 0xff9c92,
        .badWash = 0x47211f,
        .designs = {0x4590f0, 0xf0a92a, 0x1fbf92, 0xde8cbc, 0x94d6f7, 0xea6c24, 0xe4e6ea, 0xf0e442},
    };
    return theme;
}

const Theme& currentTheme()
{
    return isDark(QApplication::palette()) ? darkTheme() : lightTheme();
}

void applyAppearance(Appearance appearance)
{
    // Qt 6.4 has no colour scheme to ask for, so the palette that the desktop gave at the start decides.
    static const bool desktopIsDark = [] {
        const bool dark = isDark(QApplication::palette());
        QApplication::setStyle("Fusion");
        QFont font = QApplication::font();
        if (QFontDatabase::hasFamily("Inter"))
            font.setFamilies({"Inter"});
        font.setPointSizeF(std::max(font.pointSizeF(), 9.75));
        QApplication::setFont(font);
        return dark;
    }();
    const bool dark = appearance == Appearance::System ? desktopIsDark : appearance == Appearance::Dark;
    const Theme& theme = dark ? darkTheme() : lightTheme();
    // Qt would restyle each widget once for each of its ancestors if one sheet replaced another.
    qApp->setStyleSheet({});
    QApplication::setPalette(paletteOf(theme));
    qApp->setStyleSheet(styleSheetOf(theme));
}

QFont scaledFont(double scale, QFont::Weight weight)
{
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setWeight(weight);
    return font;
}

QColor heatColor(double heat)
{
    // Samples of the "inferno" map (van der Walt and Smith), less its black end, which a dark card would swallow.
    static constexpr std::array<QRgb, 9> stops{0x1b0c41, 0x450a69, 0x6f196e, 0x982766, 0xc03a51,
                                               0xe15635, 0xf78410, 0xfbbc21, 0xf3ee7c};
    const double position = std::clamp(heat, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    const double weight = position - static_cast<double>(below);
    const auto mix = [&](int (*channel)(QRgb)) {
        return qRound((channel(stops.at(below)) * (1 - weight)) + (channel(stops.at(below + 1)) * weight));
    };
    return {mix(qRed), mix(qGreen), mix(qBlue)};
}

} // namespace shardlab::ui
