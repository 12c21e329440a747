#pragma once

#include <QWidget>

#include <functional>
#include <map>

namespace shardlab::ui {

/// Bars across the top of the window, each with something to say and answers to it. They never take the focus, so
/// typing cannot answer them by accident.
class Notices : public QWidget {
public:
    enum class Topic : std::uint8_t { Recovery, RecoveryFailure, PreferencesFailure, Disk, Hint };

    struct Answer {
        QString label;
        std::function<void()> act; ///< Called once the bar has gone. It may be empty.
    };

    Notices();

    /// Takes the place of any other notice on that topic.
    void post(Topic topic, const QString& text, const std::vector<Answer>& answers);
    void withdraw(Topic topic);

private:
    std::map<Topic, QWidget*> m_bars;
};

} // namespace shardlab::ui
