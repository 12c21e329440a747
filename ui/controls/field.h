#pragma once

#include <QWidget>

#include <functional>
#include <optional>

class QButtonGroup;
class QCheckBox;
class QComboBox;
class QHBoxLayout;
class QLabel;
class QLineEdit;
class QSlider;
class QSpinBox;
class QToolButton;
class QVBoxLayout;

/// The rows of a form. Each is told what to show and what to call, again and again, so that it holds no state of its
/// own and keeps the focus while the document changes. Showing a value never calls back.
namespace shardlab::ui {

/// Calls a copy: the call changes the document, which gives the field a new function while this one runs.
template <class Function, class... Arguments>
auto callCopy(const Function& function, const Arguments&... arguments)
{
    return Function(function)(arguments...);
}

struct Command {
    QString label;
    std::function<void()> run; ///< Disabled without one.
};

/// A caption, with its control below or beside it.
class Field : public QWidget {
public:
    Field();

    /// The caption is also the control's accessible name.
    void describe(const QString& caption, const QString& help);
    /// A few quiet words under the caption, such as where the value is inherited from.
    void setNote(const QString& note);
    void setProblem(const QString& problem);
    /// They go in a menu beside the caption, which is named after that unless it is given a name.
    void setCommands(std::vector<Command> commands, const QString& name = {});
    /// How many entries or folds it lies within.
    void setDepth(int depth);

    [[nodiscard]] const QString& help() const { return m_help; }
    [[nodiscard]] QString problem() const;

protected:
    /// Makes it the control that the caption names. The wheel then moves it only while it has the focus.
    void adopt(QWidget* control);
    /// Beside the caption, a control has one width in every row.
    void place(QWidget* control, bool beside);
    /// Passes on what is typed but not yet entered.
    virtual void commit() {}

    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    QVBoxLayout* m_column;
    QHBoxLayout* m_captionRow;

private:
    QVBoxLayout* m_words;
    QLabel* m_caption;
    QLabel* m_note = nullptr;
    QLabel* m_problem = nullptr;
    QToolButton* m_menu = nullptr;
    std::vector<Command> m_commands;
    std::vector<QWidget*> m_controls;
    QString m_help;
    std::optional<bool> m_beside;
    int m_depth = 0;
};

struct Option {
    QString value;
    QString label;
    QString whyDisabled;
    friend bool operator==(const Option&, const Option&) = default;
};

using Choose = std::function<void(const QString&)>;

class SegmentedField : public Field {
public:
    SegmentedField();
    /// The options are the same at every call; only whether they are disabled may change.
    void present(const std::vector<Option>& options, const QString& value, Choose choose);

private:
    QHBoxLayout* m_row;
    QButtonGroup* m_group;
    Choose m_choose;
};

class ListField : public Field {
public:
    ListField();
    /// A value that no option has shows as `otherwise`.
    void present(const std::vector<Option>& options, const QString& value, Choose choose,
                 const QString& otherwise = {});
    void setCompact(bool compact);

private:
    QComboBox* m_list;
    std::vector<Option> m_options;
    Choose m_choose;
};

/// A slider over the usual values, and a box that takes any.
class CountField : public Field {
public:
    struct Range {
        int least = 1;
        int usual = 1; ///< Where the slider ends.
        int most = 1;
    };

    CountField();
    ~CountField() override;
    Q_DISABLE_COPY_MOVE(CountField)
    void present(Range range, int value, std::function<void(int)> choose);

protected:
    void commit() override;

private:
    QSpinBox* m_box;
    QSlider* m_slider;
    std::vector<int> m_stops;
    std::function<void(int)> m_choose;
};

class TextField : public Field {
public:
    /// Returns why the text is refused, or nothing.
    using Accept = std::function<QString(const QString&)>;

    TextField();
    ~TextField() override;
    Q_DISABLE_COPY_MOVE(TextField)
    void present(const QString& value, const QString& placeholder, Accept accept);
    void setCompact(bool compact);
    /// Offered as it is typed in.
    void suggest(const QStringList& texts);

protected:
    void commit() override;

private:
    QLineEdit* m_line;
    QLabel* m_refusal;
    QString m_value;
    Accept m_accept;
};

class FlagField : public Field {
public:
    FlagField();
    void present(bool value, std::function<void(bool)> choose);

private:
    QCheckBox* m_box;
    std::function<void(bool)> m_choose;
};

class ButtonField : public Field {
public:
    ButtonField();
    void present(Command command);

private:
    QToolButton* m_button;
    std::function<void()> m_run;
};

/// A heading that opens and closes, with a summary of what it holds. Whoever states the form leaves that out or not.
class FoldField : public Field {
public:
    FoldField();
    void present(const QString& title, const QString& summary, bool open, std::function<void(bool)> toggle);

private:
    QToolButton* m_button;
    QLabel* m_summary;
    std::function<void(bool)> m_toggle;
};

/// Words in place of a control.
class NoteField : public Field {
public:
    NoteField();
    void present(const QString& text);

private:
    QLabel* m_text;
};

} // namespace shardlab::ui
