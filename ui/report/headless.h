#pragma once

#include <QtGlobal>

#include <memory>

class QApplication;

namespace shardlab::ui::report {

/// While it lives, figures can be drawn with no display, and alike on every desktop.
class Headless {
public:
    Headless();
    ~Headless();
    Q_DISABLE_COPY_MOVE(Headless)

private:
    std::unique_ptr<QApplication> m_application;
};

} // namespace shardlab::ui::report
