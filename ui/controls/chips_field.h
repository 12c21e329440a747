#pragma once

#include "ui/controls/field.h"

class QMenu;

namespace shardlab::ui {

/// A list of names as a row of chips. Each has a menu to replace, move or remove it, and the last adds one.
class ChipsField : public Field {
public:
    struct Choice {
        QString text;
        bool expression = false; ///< Those go in a menu of their own, where others can also be typed.
    };

    struct Rules {
        QString addLabel; ///< "+ column"
        QString chipName; ///< For screen readers: "Key part %1".
        QString addName;
        qsizetype least = 0;
        qsizetype most = 0;
        bool repeats = false;
        /// Called when a menu opens, since the choices can be many.
        std::function<std::vector<Choice>()> choices;
    };

    ChipsField();
    void present(const QStringList& names, Rules rules, std::function<void(const QStringList&)> choose);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addChip();
    [[nodiscard]] QStringList with(qsizetype place, const QString& name) const;
    void fillMenu(QMenu& menu, qsizetype place);
    void offer(QMenu& menu, const QString& text, const QStringList& names);
    void askForExpression(qsizetype place);
    void arrange();

    QWidget* m_box;
    std::vector<QToolButton*> m_chips;
    QStringList m_names;
    Rules m_rules;
    std::function<void(const QStringList&)> m_choose;
};

} // namespace shardlab::ui
