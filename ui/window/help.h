#pragma once

class QMenuBar;

namespace shardlab::ui {

/// The manual, the shortcuts of all the bar's menus, and About.
void addHelpMenu(QMenuBar& bar);

} // namespace shardlab::ui
