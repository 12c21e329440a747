#pragma once

#include <QColor>
#include <QFont>

#include <array>

namespace shardlab::ui {

struct Theme {
    QColor window;
    QColor card;
    QColor border;
    QColor grid;
    QColor text;
    QColor muted;
    QColor accent;
    QColor accentWash;
    QColor good;
    QColor goodWash;
    QColor bad;
    QColor badWash;
    /// After Okabe and Ito's palette, which people with any common colour blindness can tell apart.
    std::array<QColor, 8> designs;

    /// Past the last colour they come again in a darker shade.
    [[nodiscard]] QColor design(std::size_t index) const
    {
        const QColor& color = designs.at(index % designs.size());
        return index / designs.size() % 2 == 0 ? color : color.darker(165);
    }
};

[[nodiscard]] const Theme& lightTheme();
[[nodiscard]] const Theme& darkTheme();
[[nodiscard]] const Theme& currentTheme();

enum class Appearance : std::uint8_t { System, Light, Dark };

/// Sets the application's style, font, palette and style sheet.
void applyAppearance(Appearance appearance);

/// The application's font, with its size multiplied by `scale`.
[[nodiscard]] QFont scaledFont(double scale, QFont::Weight weight = QFont::Normal);

/// From 0 to 1, dark to bright. Lightness rises all the way, so that it reads without hue.
[[nodiscard]] QColor heatColor(double heat);

} // namespace shardlab::ui
