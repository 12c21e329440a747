#pragma once

#include "ui/figures/figure.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QSlider;
class QToolButton;

namespace shardlab::ui {

class Viewing;

/// A button that plays the time cursor through the run, and a slider that sets it.
class Player : public QWidget {
public:
    explicit Player(std::shared_ptr<Viewing> viewing);

    void setRun(const Axis& time);

protected:
    void hideEvent(QHideEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void play(bool playing);
    void advance();
    void follow();
    void showState();

    std::shared_ptr<Viewing> m_viewing;
    QToolButton* m_button;
    QSlider* m_slider;
    Axis m_run;
    QTimer m_frames;
    QElapsedTimer m_sinceFrame;
};

} // namespace shardlab::ui
